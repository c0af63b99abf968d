import itertools

from grader.checks import units


def test_the_conversions_that_do_without_pint_agree_with_it(monkeypatch):
    sizes = ["B", "bits", "KB", "MiB", "GB", "TB/token", "兆字节"]
    rates = ["FLOP/byte", "GFLOPs/GB", "kflop/KiB", "ops/bit"]
    pairs = [*itertools.product(sizes, repeat=2), *itertools.product(rates, repeat=2), ("TB/s", "GB/s")]
    with monkeypatch.context() as no_pint:
        no_pint.setattr(units, "_registry", None)
        quick = [units.factors(*pair) for pair in pairs]
    monkeypatch.setattr(units, "_plain_factor", lambda *arguments: None)
    assert quick == [units.factors(*pair) for pair in pairs]
