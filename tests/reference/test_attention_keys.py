"""The attention worksheet, against torch's attention."""

import re
from itertools import product

import numpy as np
import pytest
import torch
from torch.nn import functional as F
from torch.nn.functional import scaled_dot_product_attention as attention

derives = pytest.mark.derives


def numbers(text):
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", text)]


@pytest.fixture
def last_weights(course):
    """Token 3's weights for a query, with the keys that a01 prints."""
    printed = re.findall(r"k_\d = \((.*?)\)", course.problems["a01"].statement)
    keys = torch.tensor([numbers(each) for each in printed]).double()
    return lambda query: attention(torch.tensor([query]).double(), keys, torch.eye(3).double())[0].tolist()


@pytest.fixture
def projections(course):
    """Q, K and V, from the matrices that a02 prints."""
    printed = re.findall(r"\\begin\{pmatrix\}(.*?)\\end", course.problems["a02"].statement)
    x, *weights = (torch.tensor(numbers(each), dtype=torch.float64).view(-1, 2) for each in printed)
    return [x @ weight for weight in weights]


@derives("a01.output")
def test_each_tokens_output_is_that_of_causal_attention(key, seeded):
    q, k, v = torch.randn(3, 5, 3)
    for i, output in enumerate(attention(q, k, v, is_causal=True), 1):
        key.equals("a01.output", output, q=q, k=k, v=v, i=i)


@derives("a01.query")
def test_a_query_is_accepted_just_where_it_is_short_and_favours_token_1(key, last_weights):
    for query in [*product([-0.5, 0, 0.5], repeat=4), (0, 1, 0, 0), (1, 0, 0, 0), (0, 1, 0, 0.125)]:
        first, *others = last_weights(query)
        assert key.accepts("a01.query", query) == (np.dot(query, query) <= 1 and first > max(others) + 1e-12)


@derives("a01.y3")
@pytest.mark.parametrize("query", [(0, 1, 0, 0), (-0.5, 0.5, -0.5, 0.25), (3, 0, 1, -2)], ids=str)
def test_the_output_is_weighted_as_attention_does_for_the_students_own_query(key, last_weights, query):
    def is_accepted(weights):
        answer = " + ".join(f"{weight:.6f} v_{token}" for token, weight in enumerate(weights, 1))
        return key.accepts("a01.y3", answer, {"a01.query": str(query)})

    weights = np.array(last_weights(query))
    assert is_accepted(weights + 0.0049)
    assert not is_accepted(weights + 0.0051)


@derives("a02.shape", "a02.q", "a02.k", "a02.v", "a02.output")
def test_the_projections_and_their_attention_are_those_of_torch(key, projections):
    key.equals("a02.shape", F.linear(torch.zeros(3, 512), torch.zeros(512, 512)).shape)
    for name, projection in zip("qkv", projections, strict=True):
        key.equals(f"a02.{name}", projection)
    key.equals("a02.output", attention(*projections, is_causal=True))


@derives("a02.output")
def test_the_output_follows_through_from_the_students_own_projections(key, seeded):
    own = torch.randn(3, 3, 2).round(decimals=2)
    earlier = {f"a02.{name}": str(each.tolist()) for name, each in zip("qkv", own, strict=True)}
    output = attention(*own, is_causal=True).round(decimals=5).tolist()
    assert key.accepts("a02.output", output, earlier)
    assert not key.accepts("a02.output", output)


def test_the_worked_scores_and_weights_are_right_to_their_last_digit(course, projections):
    q, k, _ = projections
    scores, weights = q @ k.T / 2**0.5, attention(q, k, torch.eye(3).double(), is_causal=True)
    printed = [[numbers(cell) for cell in row[1:]] for row in course.table(course.solution("a02"))[1:]]
    assert printed == [
        [[round(entry, 5) for entry in each[token, : token + 1].tolist()] for each in (scores, weights)]
        for token in range(3)
    ]


@derives("a03.formula")
def test_the_matrix_formula_is_unmasked_attention(key, seeded):
    q, k, v = torch.randn(4, 3), torch.randn(4, 3), torch.randn(4, 2)
    key.equals("a03.formula", attention(q, k, v), Q=q, K=k, V=v)


@derives("a03.variance")
def test_the_variance_is_that_over_all_pairs_of_sign_vectors(key):
    for width in range(2, 7):
        vectors = np.array(list(product([-1, 1], repeat=width)))
        key.equals("a03.variance", (vectors @ vectors.T).var(), d_k=width)


@derives("a03.head_width")
def test_the_head_width_is_that_of_torchs_layer(key):
    key.equals("a03.head_width", torch.nn.MultiheadAttention(512, 8).head_dim)


@derives("a04.cosine")
def test_the_cosine_is_that_of_torch(key, seeded):
    q, k = torch.randn(2, 5)
    key.equals("a04.cosine", F.cosine_similarity(q, k, dim=0), q=q, k=k)


@derives("a04.cost", "a04.window")
def test_the_orders_are_those_of_the_operations_counted_for_the_scores(key, flops):
    def cost(n, d, w=None):
        def scores(q, k):
            return [(k if w is None else k[max(i + 1 - w, 0) : i + 1]) @ q[i] for i in range(n)]

        return flops(scores, (n, d), (n, d))

    key.grows_as("a04.cost", cost, n=8, d=8)
    key.grows_as("a04.window", cost, n=64, d=8, w=4)


@derives("a04.mixed")
def test_the_output_is_linear_only_in_what_is_averaged(key, seeded):
    inputs = torch.randn(3, 4, 2)
    for name, doubled in zip(["queries", "keys", "values"], 1 + torch.eye(3), strict=True):
        is_linear = torch.allclose(attention(*inputs * doubled[:, None, None]), 2 * attention(*inputs))
        assert key.accepts("a04.mixed", name) == is_linear
