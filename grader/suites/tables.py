"""SciPy's sparse matrices and pandas' tables, taken apart into arrays so that a program can return them as data."""

import sys
from typing import Any

import numpy as np

from grader.suites.arrays import require_room

_SPARSE_FORMATS = ("coo", "csr", "csc", "lil", "dok")


def is_sparse(value: object) -> bool:
    return "scipy.sparse" in sys.modules and bool(sys.modules["scipy.sparse"].issparse(value))


def taken_apart(value: Any) -> tuple[Any, ...] | None:
    """None for any other value, and for a table that holds objects."""
    if is_sparse(value) and value.ndim == 2:
        entries, is_matrix = value.tocoo(), type(value).__name__.endswith("matrix")
        return "sparse", is_matrix, value.format, value.shape, *map(np.array, (entries.data, entries.row, entries.col))
    pandas = sys.modules.get("pandas")
    try:
        if pandas and type(value) is pandas.DataFrame:
            columns = tuple(_column(value.iloc[:, at]) for at in range(value.shape[1]))
            return "frame", _index(value.index), _index(value.columns), columns
        if pandas and type(value) is pandas.Series:
            return "series", _index(value.index), value.name, _column(value)
    except TypeError:
        pass
    return None


def put_together(parts: tuple[Any, ...]) -> Any:
    if parts[0] == "sparse":
        from scipy import sparse

        _, is_matrix, layout, shape, data, rows, columns = parts
        require_room([sum(shape)])
        # This layout checks its indices.
        entries = (sparse.coo_matrix if is_matrix else sparse.coo_array)((data, (rows, columns)), shape)
        return entries.asformat(layout if layout in _SPARSE_FORMATS else "coo")
    import pandas

    kind, index, names, values = parts
    if kind == "series":
        return _as_column(values).set_axis(_as_index(index)).rename(names)
    frame = pandas.DataFrame(dict(enumerate(map(_as_column, values))), index=range(len(index[0][1][0])))
    return frame.set_axis(_as_index(index)).set_axis(_as_index(names), axis=1)


def _column(column: Any) -> tuple[Any, ...]:
    dtype = column.dtype
    if str(dtype) == "category":
        return np.array(column.array.codes), (_column(dtype.categories), bool(dtype.ordered))
    if isinstance(dtype, np.dtype) and dtype.kind != "O":
        return np.array(column), str(dtype)
    values = np.array(column, dtype=object) if dtype == np.dtype("O") else column.to_numpy(object, na_value=None)
    if not all(each is None or np.isscalar(each) for each in values):
        raise TypeError(dtype)
    return values, str(dtype)


def _as_column(parts: tuple[Any, ...]) -> Any:
    import pandas

    values, dtype = parts
    if isinstance(dtype, tuple):
        return pandas.Series(pandas.Categorical.from_codes(values, _as_column(dtype[0]), bool(dtype[1])))
    return pandas.Series(values, dtype=dtype)


def _index(index: Any) -> tuple[Any, ...]:
    return tuple((name, _column(index.get_level_values(level))) for level, name in enumerate(index.names))


def _as_index(levels: tuple[Any, ...]) -> Any:
    import pandas

    indexes = [pandas.Index(_as_column(values), name=name) for name, values in levels]
    return indexes[0] if len(indexes) == 1 else pandas.MultiIndex.from_arrays(indexes)
