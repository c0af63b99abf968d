"""The code of a single operator or symbol, given the code of its operands.

Most of the checker's time is spent in these closures. That is why the common cases have closures of their own, and
why everything that can be decided from the tree is decided outside them.
"""

from collections.abc import Callable, Sequence
from functools import partial

from grader.algebra.run import OUTCOME, Cell, Code, Comparison, Run, Scope
from grader.expr import matrices
from grader.expr.arithmetic import Arithmetic, Undefined
from grader.expr.balls import Balls
from grader.expr.matrices import Value
from grader.expr.operators.basic import ADD, LONGEST_EXACT_FOLD, NEGATIVE, POWER, PRODUCT, QUOTIENT
from grader.expr.tree import SCALAR, Binder, Name, Op, Range, Shape, Symbol, reached

Applied = Callable[[Run, Scope, Sequence[Value]], Value]
"""An operator, waiting for its operands' values."""


def operation(node: Op, operands: Sequence[Code], arithmetic: Arithmetic) -> Code:
    op = node.op
    is_on_numbers = node.shape == SCALAR and all(operand.shape == SCALAR for operand in node.args)
    if op is PRODUCT and not is_on_numbers and len(operands) <= LONGEST_EXACT_FOLD:
        return _matrix_product(operands)
    if is_on_numbers and not op.branches and not op.takes_size:
        if op in (ADD, PRODUCT) and len(operands) <= LONGEST_EXACT_FOLD:
            return _sum(*operands) if op is ADD else _product(*operands)
        if op is NEGATIVE:
            (only,) = operands
            return lambda run, scope: -only(run, scope)
        direct = arithmetic.divide if op is QUOTIENT else arithmetic.power if op is POWER else None
        return call(direct or _function(node, arithmetic), operands)
    is_plain = not (op.branches or op.takes_size or op.is_cubic)
    if is_plain and len(operands) in (1, 2) and node.args[0].shape != SCALAR:
        return _on_an_array(_function(node, arithmetic), op.cost, *operands)
    apply = applied(node, arithmetic)
    if is_on_numbers:
        if len(operands) == 2:
            left, right = operands
            return lambda run, scope: apply(run, scope, (left(run, scope), right(run, scope)))
        return lambda run, scope: apply(run, scope, [operand(run, scope) for operand in operands])
    return _on_arrays(node, operands, apply)


def applied(node: Op | Binder, arithmetic: Arithmetic) -> Applied:
    """The general way to apply an operator, which also notes the gaps at its branches."""
    function, branches = _function(node, arithmetic), node.op.branches
    if node.op.takes_size and not node.args:
        return partial(_of_size_alone, function, node.shape)
    if node.op.takes_size:
        rows, columns = node.shape
        return lambda run, scope, values: function((run.point.size(rows), run.point.size(columns)), *values)
    if not branches or not isinstance(arithmetic, Balls):
        return lambda run, scope, values: function(*values)
    gaps, first = branches.gaps, Comparison(id(node), 0, branches.at_zero)

    def apply(run: Run, scope: Scope, values: Sequence[Value]) -> Value:
        indices = tuple([each for each in scope.values() if type(each) is int]) if len(scope) > 1 else (scope[OUTCOME],)
        for position, gap in enumerate(gaps(*values)):
            run.gaps[first._replace(position=position) if position else first, indices] = gap
        return function(*values)

    return apply


def _of_size_alone(function: Callable[..., Value], shape: Shape, run: Run, scope: Scope, values: object) -> Value:
    """Its size counts as read, or else `tr(I)` would pass for a constant."""
    sizes = (each for dim in shape if isinstance(dim, Symbol) for each in reached(Name(dim, (), SCALAR)))
    run.read.update({(each.symbol,): None for each in sizes if isinstance(each, Name) and not each.symbol.body})
    return function((run.point.size(shape[0]), run.point.size(shape[1])))


def _function(node: Op | Binder, arithmetic: Arithmetic) -> Callable[..., Value]:
    if node.op.evaluate:
        return partial(node.op.evaluate, arithmetic)
    function = arithmetic.function(node.op)
    return function if node.shape == SCALAR else partial(matrices.mapped, function)


def call(function: Callable[..., Value], operands: Sequence[Code]) -> Code:
    match operands:
        case [only]:
            return lambda run, scope: function(only(run, scope))
        case [left, right]:
            return lambda run, scope: function(left(run, scope), right(run, scope))
    return lambda run, scope: function(*[operand(run, scope) for operand in operands])


def _sum(first: Code, *others: Code) -> Code:
    match others:
        case []:
            return first
        case [second]:
            return lambda run, scope: first(run, scope) + second(run, scope)
        case [second, third]:
            return lambda run, scope: first(run, scope) + second(run, scope) + third(run, scope)

    def code(run: Run, scope: Scope) -> Value:
        value = first(run, scope)
        for term in others:
            value = value + term(run, scope)
        return value

    return code


def _product(first: Code, *others: Code) -> Code:
    match others:
        case []:
            return first
        case [second]:
            return lambda run, scope: first(run, scope) * second(run, scope)
        case [second, third]:
            return lambda run, scope: first(run, scope) * second(run, scope) * third(run, scope)

    def code(run: Run, scope: Scope) -> Value:
        value = first(run, scope)
        for factor in others:
            value = value * factor(run, scope)
        return value

    return code


def _matrix_product(factors: Sequence[Code]) -> Code:
    first, *others = factors
    product = matrices.product

    def code(run: Run, scope: Scope) -> Value:
        left = first(run, scope)
        for factor in others:
            right = factor(run, scope)
            if type(right) is list:
                run.steps += len(right) * len(right[0]) * (len(left) if type(left) is list else 1)
            elif type(left) is list:
                run.steps += len(left) * len(left[0])
            left = product(left, right)
        return left

    return code


def _on_an_array(function: Callable[..., Value], cost: int, first: Code, second: Code | None = None) -> Code:
    """The commonest case of `_on_arrays`, such as a transpose or the sum of two vectors."""

    def code(run: Run, scope: Scope) -> Value:
        array = first(run, scope)
        other = second(run, scope) if second else None
        run.steps += cost * len(array) * len(array[0])
        return function(array, other) if second else function(array)

    return code


def _on_arrays(node: Op, operands: Sequence[Code], apply: Applied) -> Code:
    """The work is charged by the entries of the first array among the operands, or else of the result."""
    measured = next((at for at, operand in enumerate(node.args) if operand.shape != SCALAR), None)
    cost, is_cubic = node.op.cost * max(len(operands) - 1, 1), node.op.is_cubic

    def of_numbers(run: Run, scope: Scope) -> Value:
        result = apply(run, scope, [operand(run, scope) for operand in operands])
        run.steps += len(result) * len(result[0])
        return result

    def of_arrays(run: Run, scope: Scope) -> Value:
        values = [operand(run, scope) for operand in operands]
        array = values[measured or 0]
        if is_cubic:
            run.spend(cost * len(array) ** 3)
        else:
            run.steps += cost * len(array) * len(array[0])
        return apply(run, scope, values)

    return of_numbers if measured is None else of_arrays


def checked_index(index: Code, whole: Range, family: Symbol) -> Code:
    first, last = whole.first, whole.last

    def code(run: Run, scope: Scope) -> int:
        value: int = index(run, scope)
        lowest = first if type(first) is int else run.point.size(first)
        if not lowest <= value <= (run.lengths.get(last) or run.point.size(last)):
            raise Undefined(f"an index of {family.name} leaves its range")
        return value

    return code


def free_symbol(symbol: Symbol, indices: Sequence[Code]) -> Code:
    """The value that the point gives a symbol, or the member of a family with these indices."""
    if symbol.random:
        indices = [lambda run, scope: scope[OUTCOME], *indices]
    only: Cell = (symbol,)
    if not indices and symbol.shape == SCALAR:

        def plain(run: Run, scope: Scope) -> Value:
            run.read[only] = None
            value = run.cells.get(only)
            return run.point.cell(only) if value is None else value

        return plain
    address = _address(symbol, indices)

    def number(run: Run, scope: Scope) -> Value:
        run.read[cell := address(run, scope)] = None
        value = run.cells.get(cell)
        return run.point.cell(cell) if value is None else value

    def array(run: Run, scope: Scope) -> Value:
        if (value := run.known.get(member := address(run, scope) if indices else only)) is None:
            value, cells = run.point.array(member)
            run.known[member] = value
            run.read.update(cells)
            run.steps += 4 * len(cells)
        return value

    return number if symbol.shape == SCALAR else array


def _address(symbol: Symbol, indices: Sequence[Code]) -> Callable[[Run, Scope], Cell]:
    match indices:
        case [first]:
            return lambda run, scope: (symbol, first(run, scope))
        case [first, second]:
            return lambda run, scope: (symbol, first(run, scope), second(run, scope))
    return lambda run, scope: (symbol, *[index(run, scope) for index in indices])
