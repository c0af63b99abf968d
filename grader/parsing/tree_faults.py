"""What can go wrong while the typed tree is built. The faults of an operator's operands are in `expr.faults`."""

from grader.expr.errors import FaultKind


class TreeFault(FaultKind):
    # Names, brackets and conditions
    CONDITION_AS_VALUE = "A condition stands where a value should. For an indicator write `1\\{…\\}`."
    DOTS = "These dots leave the terms to be guessed. Write `\\sum` with its bounds."
    CONDITION_NEEDED = "A condition is needed here, such as `y = 1`."
    MIXED_LOGIC = "`and` and `or` are mixed. Add brackets."
    BARRED_SYMBOL = "The answer may not contain `$name`."
    ESCAPED_INDEX = (
        "`$letter` stands outside its sum here, since a sum's body ends at the next `+` or `-`. "
        "Put brackets around all that is summed."
    )
    EVALUATION_BAR = "It is not clear which letter this bar gives a value. Name it, as in `|_{x = 0}`."
    NOT_A_SET = "This is not a set."
    MATRIX_ROOT = "This root may be the matrix's or its entries'. For the first write `^{1/2}`."
    LONG_NUMBER = "This number is past the limit of $most digits."
    INNER_PRODUCT = "An inner product needs two vectors with a comma between."
    LIST_IN_BARS = "One value stands between bars, not a list."
    INDEX_NEEDED = "`$name` needs its index, as in `$example`."
    ARGUMENT_SHAPES = "`$name` takes $takes, and has $has."
    CIRCULAR_DEFINITION = "`$name` is defined by itself."
    DEFINITION_ARGUMENTS = "`$name` was defined with another number of arguments."
    LONG_EXPANSION = "With its definitions written out, the answer is past the limit on its length."
    NOT_FINITE = "The answer is not a finite number."
    INFINITY_INSIDE = "`∞` can only be a bound. Write the value that this tends to."
    NO_SYMBOLS = "`$name` has no meaning here: the answer is a number."
    UNKNOWN_SYMBOL = "`$name` is not a symbol of this problem. Its symbols are $known."
    MISTAKEN_SYMBOL = "`$name` is not a symbol of this problem. Did you mean `$near`? Its symbols are $known."

    # Suffixes
    MATRIX_STARS = "On a matrix `**` may go entry by entry. Write `A ⊙ A`, or `A @ A`."
    DOUBLE_FACTORIAL = "`!!` may be a double factorial. Write `(n!)!` for a factorial of one."
    LOOSE_PRIME = "It is not clear what this prime differentiates by. Use `\\partial`."

    # Arrays
    SLICE = "This slice is not read. A row is `A_{i,:}`, and a column `A_{:,j}`."
    NOT_A_LENGTH = "This is not the size of an array."
    OPEN_SIZE = "The size of an array in this is not clear. Give it, as in `I_d` or `\\mathbf{1}_n`."
    BROADCAST = "This joins a number or a vector with a larger array, and then has not the shape that is asked for."
    AXIS = "This `axis` is not read here."
    AXES_DIFFER = "The axes of these arrays do not fit together."
    TENSOR = "This use of an array with more than two axes is not read. Write its entries, or use `einsum`."
    COMPLEX_OPERAND = "This operation is not computed for complex numbers."
    BAR_OVER_FORMULA = "It is not clear what the bar over this formula means."

    # Integrals, limits and optima
    VARIABLE_NEEDED = "The name of one variable is needed here."
    RANGE_NEEDED = "A range is needed here, such as `[0, 1]`."
    INTEGRAL_OVER_ARRAY = "An integral is computed only over one real number at a time."
    LIMIT_FORM = "Write a limit as in `\\lim_{x \\to 0}`."
    LIMIT_OF_SIZE = "A limit in the size of an array is not computed."
    CONSTRAINED = "An optimum is found only over an interval, or over all vectors."

    # Probability
    NOT_A_VARIABLE = "This is not one of the variables of `$name`, which are $variables."
    VARIABLE_TWICE = "A variable is named twice here."
    EVENT_NEEDED = "An event or a condition is needed here."
    NOTHING_RANDOM = "Nothing in this is declared as random."
    CONDITION_TOO_HARD = "A probability or an expectation under this condition is not computed."
    MOMENT_ARGUMENTS = "`$name` has the wrong number of arguments."
    DRAWN_FROM = "Say what is drawn from which distribution, as in `E_{k \\sim p}`."
    DISTRIBUTIONS_NEEDED = "This needs distributions of one kind, as in `KL(p \\| q)`."

    # Products
    MASK_OR_NUMBER = "This indicator is one number, and not a mask. Leave out the `⊙`, or compare each entry."
    REMAINDER_REACH = "It is not clear what this remainder is taken of. Add brackets."
    AMBIGUOUS = "This can be read as $$$first$$ or as $$$second$$. Add brackets."
    VECTOR_STAR = "Between two vectors `*` may be a dot product or go entry by entry. Write `dot(a, b)` or `⊙`."

    # The indices of sums
    REPEATED_INDEX = "An index is named twice under this operator."
    TWO_UPPER_BOUNDS = "This has two upper bounds."
    INFINITE_RANGE = "Of the operators over a range, only a sum can go on for ever."
    UNCLEAR_MEMBERS = "It is not clear what the members of this set are."
    UNCLEAR_RANGE = "It is not clear what `$letter` runs over. Give its bounds, as in `_{$letter=1}^n`."
    UNCLEAR_INDEX = "It is not clear which index this runs over. Name it, as in `\\sum_j`."

    # Calls, and how far an operator reaches
    MIXED_NUMBER = "This may be a mixed number or a product. Put `+` or `·` between."
    ADJACENT_NUMBERS = "Two numbers stand side by side. Put a sign or a comma between them."
    PARTIAL_ABOVE = "A derivative needs `\\partial` above the bar too."
    NOTHING_FOLLOWS = "Nothing follows this operator. If a sign does, put brackets around what it applies to."
    NOT_BOUNDS = "Only bounds can stand on this operator."
    POWER_OF_SUM = "This may stand on each term or on the sum. Add brackets."
    FACTOR_AFTER_DIVISOR = "This factor may be inside the sum below the `/`, or after it. Add brackets."
    GRADIENT_VARIABLE = "Say what this differentiates by, as in `\\nabla_\\theta`."
    DERIVATIVE_FORM = "Write a derivative as `\\frac{\\partial f}{\\partial x}` or `∂f/∂x`."
    PARTIAL_BELOW = "A derivative needs `∂` after the `/` too."
    DERIVATIVE_ORDER = "Only first and second derivatives are known here, with equal orders above and below."
    ARGUMENT_NEEDED = "This is a function. Give its argument in brackets."
    UNWORKED_DERIVATIVE = "The answer still holds a derivative. Work it out."
    PRIME_ARGUMENTS = "A prime is read only on a function of one number. Write this derivative out."
    INVERSE_OF_SYMBOL = "This may be the inverse function or one over its value. Write `1/…` for the second."
    COUNT_WITHOUT_SET = "`#` counts a set, as in `\\#\\{i : x_i > 0\\}`."
    SUBSCRIPT_ON_FUNCTION = "`$name` takes no subscript."
    INVERSE_OF_FUNCTION = "This may be the inverse of `$name` or one over it. Write the power after the argument."
    NO_ARGUMENT = "`$name` has no argument. If one follows a sign, put it in brackets."
    ROOT_END = "It is not clear where this root ends. Write `√(…)`, or `·` after it."
    SLASH_IN_ARGUMENT = "It is not clear whether the `/` is inside the `$name`. Add brackets."
