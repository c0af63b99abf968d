"""p01 to p09: regression, classification and their likelihoods."""

import math
import re
from itertools import combinations

import pytest
import torch
from torch.autograd.functional import hessian, jacobian
from torch.distributions import Bernoulli, MultivariateNormal, Normal, Poisson
from torch.nn import functional as F

derives = pytest.mark.derives


def covariance(d):
    factor = torch.randn(d, d)
    return factor @ factor.T + torch.eye(d)


def maximum(function, start):
    """By Newton's method, for a concave function."""
    for _ in range(8):
        start = start - torch.linalg.solve(hessian(function, start), jacobian(function, start))
    return start


@derives("p01.gradient", "p01.update")
def test_the_least_squares_gradient_and_step_are_those_of_autograd(key, seeded):
    x, y, theta = torch.randn(5, 3), torch.randn(5), torch.randn(3)
    gradient = jacobian(lambda theta: F.mse_loss(x @ theta, y, reduction="sum") / 2, theta)
    key.equals("p01.gradient", gradient, x=x, y=y, theta=theta)
    key.equals("p01.update", theta - 0.3 * gradient, x=x, y=y, theta=theta, alpha=0.3)


@derives("p02.gradient")
def test_the_cross_entropy_gradient_is_that_of_autograd_for_every_class(key, seeded):
    t = torch.randn(4)
    gradients = jacobian(lambda t: F.cross_entropy(t.expand(4, 4), torch.arange(4), reduction="none"), t)
    for y in range(4):
        for i in range(4):
            key.equals("p02.gradient", gradients[y, i], t=t, y=y + 1, i=i + 1)


@derives("p03.density", "p03.loglik")
def test_the_gaussian_likelihood_is_that_of_a_normal_distribution(key, seeded):
    x, y, theta, sigma = torch.randn(5, 3), torch.randn(5), torch.randn(3), 1 + torch.rand(())
    logs = Normal(x @ theta, sigma).log_prob(y)
    key.equals("p03.density", logs[1].exp(), x=x, y=y, theta=theta, sigma=sigma, i=2)
    key.equals("p03.loglik", logs.sum(), x=x, y=y, theta=theta, sigma=sigma)


@derives("p03.objective")
def test_the_objective_falls_in_step_as_the_likelihood_rises(key, seeded):
    x, y, thetas = torch.randn(5, 3), torch.randn(5), torch.randn(12, 3)
    logs = Normal(thetas @ x.T, 0.7).log_prob(y).sum(1)
    objectives = torch.tensor([float(key("p03.objective", x=x, y=y, theta=theta)) for theta in thetas])
    assert torch.corrcoef(torch.stack([logs, objectives]))[0, 1] == pytest.approx(-1, abs=1e-12)


@derives("p04.nll", "p04.gradient")
@pytest.mark.parametrize("y", [0.0, 1.0])
def test_the_logistic_loss_and_its_gradient_are_those_of_a_bernoulli_label(key, seeded, y):
    x, theta = torch.randn(2, 3)

    def loss(theta):
        return -Bernoulli(logits=theta @ x).log_prob(torch.tensor(y))

    key.equals("p04.nll", loss(theta), x=x, y=y, theta=theta)
    for j, slope in enumerate(jacobian(loss, theta), 1):
        key.equals("p04.gradient", slope, x=x, y=y, theta=theta, j=j)


@derives("p05.eta", "p05.a", "p05.b", "p05.response")
def test_the_exponential_family_rebuilds_the_poisson_probabilities_and_their_mean(key, seeded):
    def probabilities(eta):
        a = key("p05.a", eta=eta)
        return torch.tensor([key("p05.b", y=y) * math.exp(eta * y - a) for y in range(40)])

    counts, rate = torch.arange(40.0), 0.5 + 3 * torch.rand(())
    torch.testing.assert_close(probabilities(key("p05.eta", lambda_=rate)), Poisson(rate).log_prob(counts).exp())
    key.equals("p05.a", 1, eta=0)
    theta, x = torch.rand(2, 3) - 0.3
    key.equals("p05.response", probabilities(float(theta @ x)) @ counts, theta=theta, x=x)


@derives("p06.phi1", "p06.phi2", "p06.phi3")
def test_shapley_values_share_out_each_coalitions_dividend_equally(key, course):
    names, amounts = (row[1:] for row in course.table(course.problems["p06"].statement))
    value = {tuple(re.findall(r"\d", name)): int(amount) for name, amount in zip(names, amounts, strict=True)}

    def dividend(team):
        parts = (part for size in range(len(team) + 1) for part in combinations(team, size))
        return sum((-1) ** (len(team) - len(part)) * value[part] for part in parts)

    for player in "123":
        key.equals(f"p06.phi{player}", sum(dividend(team) / len(team) for team in value if player in team))


@derives("p07.square")
def test_the_square_has_the_variance_along_z_as_its_mean(key, seeded):
    outcomes, probabilities, z = torch.randn(6, 3) + 2, torch.rand(6).softmax(0), torch.randn(3)
    # A key is evaluated at the first outcome, so each takes its turn there.
    u = [
        float(key("p07.square", X=outcomes.roll(-at, 0), probabilities=probabilities.roll(-at), z=z)) for at in range(6)
    ]
    sigma = torch.cov(outcomes.T, correction=0, aweights=probabilities)
    torch.testing.assert_close(probabilities @ torch.tensor(u) ** 2, z @ sigma @ z)


@derives("p08.loglik", "p08.phi", "p08.mu0", "p08.mu1")
def test_the_estimates_are_where_newtons_method_finds_the_joint_likelihood_largest(key, seeded):
    x, y, sigma = torch.randn(7, 2), torch.tensor([0, 1, 1, 0, 1, 1, 1]), covariance(2)

    def loglik(phi, means):
        labels = Bernoulli(phi).log_prob(y.double())
        return (labels + MultivariateNormal(means[y], sigma).log_prob(x)).sum()

    best = maximum(lambda free: loglik(free[0].sigmoid(), free[1:].view(2, 2)), torch.zeros(5))
    key.equals("p08.phi", best[0].sigmoid(), x=x, y=y)
    key.equals("p08.mu0", best[1:3], x=x, y=y)
    key.equals("p08.mu1", best[3:], x=x, y=y)
    means = torch.randn(2, 2)
    rest = [float(loglik(phi, means)) - key("p08.loglik", y=y, phi=phi) for phi in torch.rand(4)]
    assert rest == pytest.approx([rest[0]] * 4)


@derives("p09.posterior", "p09.theta", "p09.theta0")
def test_the_posterior_and_its_line_follow_from_the_two_gaussians(key, seeded):
    means, sigma, phi, x = torch.randn(2, 3), covariance(3), torch.rand(()), torch.randn(3)

    def joint(x):
        return MultivariateNormal(means, sigma).log_prob(x) + torch.stack([1 - phi, phi]).log()

    def log_odds(x):
        return joint(x)[1] - joint(x)[0]

    given = {"mu_0": means[0], "mu_1": means[1], "Sigma": sigma, "phi": phi}
    key.equals("p09.posterior", joint(x).softmax(0)[1], r=log_odds(x).exp())
    key.equals("p09.theta", jacobian(log_odds, x), **given)
    key.equals("p09.theta0", log_odds(torch.zeros(3)), **given)
