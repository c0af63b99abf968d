import math

import torch


def rotations(positions, d, base):
    """One complex number of length 1 for each position and pair."""
    frequencies = torch.exp(-math.log(base) * torch.arange(0, d, 2) / d)
    angles = torch.outer(positions.float(), frequencies)
    return torch.polar(torch.ones_like(angles), angles)
