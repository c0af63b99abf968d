import numpy as np
import pandas as pd
from scipy import sparse


def f(matrix):
    return (2 * matrix).tocsr()


def identity(size):
    return sparse.eye_array(size, format="csc")


def summary(frame):
    return frame.groupby(["kind", "size"], observed=True).agg(total=("price", "sum"), first=("name", "first"))


def table():
    frame = pd.DataFrame({"kind": pd.Categorical(list("bab"), ["b", "a"], ordered=True), "size": [1, 2, 1]})
    days = np.array(["2020-01-01", "2020-01-02", "NaT"], "datetime64[s]")
    return frame.assign(price=[0.5, np.nan, 2], name=["x", None, "z"], count=pd.array([1, None, 3], "Int64"), day=days)


def column(name):
    return table()[name]
