# English words, by the role that they play beside a formula. phrases.py explains the forms of an entry.
letters: a-z
spaced: yes
# Short forms that people write in captions and in the names of variables.
shortened:
  parameters: [param, params]
  probability: [prob, probs]
  dimension: [dim, dims]
  memory: [mem]
  accuracy: [acc]
  error: [err]
  gradient: [grad]
  variance: [var]
  covariance: [cov, covar]
  convolution: [conv]
# Pairs of which a question asks for one, while a page may give the other.
counterparts:
  - [[training, train], [test, testing, validation]]
  - [[precision], [recall]]
  - [[accuracy], [error]]
  - [[minimum, min], [maximum, max]]
  - [[mean, expectation], [variance, std, deviation]]
  - [[variance], [std, deviation, bias]]
  - [[prior], [posterior]]
  - [[forward], [backward]]
  - [[converge, converges, convergence, stable], [diverge, diverges, divergent, unstable]]
  - [[grow, grows, increase, increases], [shrink, shrinks, decrease, decreases]]
roles:
  # ---- Words inside a formula, which the parser gets as keywords ----
  keyword_and: [and]
  keyword_or: [or]
  keyword_if: [if]
  keyword_else: [else]
  keyword_in: [in]
  keyword_to: [to]
  # These start, replace and end the condition in a row of `cases`.
  keyword_when: [when, for, where]
  keyword_otherwise: [otherwise, Otherwise, elsewhere, Elsewhere, OTHERWISE, Else, ELSE, ow, OW]
  # Under a sum, before its condition.
  keyword_such: [s.t., s.t, with, such, that]
  keyword_other: [other, others]
  # After "sum", where its bounds are in words.
  starts_bounds: [from, over, for]
  # It is several lexemes, and no prose, since it may also be a product.
  dotted_otherwise: [o.w, o/w, O.W, O.w, o. w]

  # ---- Telling prose from symbols ----
  # Their full stops end no sentence. One more full stop may follow.
  abbreviation: [s.t, s. t, i.e, e.g, w.r.t, i.i.d, Q.E.D]
  # What "you'd" and "we're" are made of. Elsewhere an apostrophe is a prime.
  pronoun: [you, we, i, they, it]
  object_pronoun: [us, me]
  contracted_verb: [d, ll, re, ve]
  # Always prose, unless the problem declares a symbol of that name.
  common: [<introduces>, <sets_aside>, <hedge>, <case_word>, <changes_what_precedes>,
    the, an, and, of, to, in, on, at, it, we, no, not, my, our, its, this, that, which, all, any, each, per, from, up,
    do, can, but, will, new, also, both, into, one, two, only, just, than, times, bytes, find, need, take, next, now,
    term, terms, step, subject, such, case, cases, size, "i'm", arg]
  # Words of one letter. They are prose before another word, except before one of `follows_symbol`.
  one_letter_word: [a, A, I]
  follows_symbol: [is, and, or]
  # An unknown word with this ending is a verb, and not a misspelt symbol.
  verb: [~ize, ~ise]
  plural_noun: [~s, "~'s"]
  # A number after these names a piece of the text, as in "Step 2".
  numbered_text: [step, line, equation, eq, eqn, part, method, problem, question, exercise, option, choice, page, section,
    chapter, figure, fig, table, lecture, slide, theorem, lemma]
  # A number in brackets after these is that of an equation.
  cites: [of, in, from, into, using, by, see]
  # A number after these names a thing, as in "row 2".
  numbered_thing: [<numbered_text>, player, token, class, layer, head, sample, row, column, entry, state, arm, leaf,
    feature, label]
  # After a number in brackets, as in "(2 d.p.)".
  precision: [d.p., dp, s.f., sf]

  # ---- Small words of grammar ----
  conjunction: [and]
  determiner: [the, all]
  article: [the, a, an]
  preposition: [of, in, on, for, with, from, per, over, than, under, by, as, to, at, across, between, among, and]
  copula: [is, are]
  # After the name that a sentence is about, as in "x is 3".
  predicates: [is]
  # After a number that a sentence is about, as in "2 has the highest score".
  describes: [<copula>, has, ":"]
  # Between the items of a list.
  lists: [",", <conjunction>]
  continues_list: [<lists>, to, "."]
  pause: [",", ":", "!", "—"]

  # ---- Putting a value forward ----
  equates: [is, be, equals]
  asserts: [<equates>, "⇒", are, was, get, gets, gives, give, yields, obtain, obtains, have, has, becomes, receives,
    earns, takes, stays, remains, answer, namely, i.e., i.e, "it's", "that's", approx, roughly, around]
  concludes: [so, thus, hence, therefore, then]
  # Unlike those of `asserts`, these let a word before them reach the value, as in "not about 5".
  approximates: [about, approximately, equal]
  roughly: [about, approximately, approx, approx., roughly, around]
  # These may bring in a value ("given by") or a means ("by symmetry").
  leads_on: [as, by]
  # At the start of a line, these give the reason for a step, and name no quantity.
  leads_step: [<leads_on>, <applies>, <explains_why>, <concludes>, from, use, apply, with, after]
  introduces: [":", <asserts>, <concludes>, <approximates>, <leads_on>]
  announces: ["answer :", "ans :", answer is]
  # May stand before `announces`. "A common wrong answer is" announces nothing.
  own: [the, final, my, our, correct, so, ".", ",", ":"]
  # They offer an alternative.
  hedge: [or, maybe, perhaps, possibly, either, alternatively, actually, vs, versus]
  contrasts: [instead of, rather than]

  # ---- Plain assertions ----
  # The small words are a closed class. Beside a value, one that is not known to be harmless sends it to a person.
  small: [<denies>, <offers>, <scales>, <harmless_after>, <starts_comment>, <starts_own_clause>,
    but, than, up, down, out, off, over, under, above, below, beyond, between, within, against, besides, despite, till,
    until, toward, towards, past, upon, only, too, very, quite, rather, some, several, many, much, few, little, enough,
    <number_word>, else, other, others, whether, though, although, yet, however, like, near, nearly, almost, somewhat, possible]
  number_word: [zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen,
    fifteen, sixteen, seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety]
  denies: [not, no, never, none, nothing, neither, nor, cannot, "~n't", except, excepting, unless, instead, hardly, barely,
    anything, everything, unlike]
  offers: [<hedge>, could, might, may, another, alternative, possibility, also, somewhere, sometimes]
  scales: [half, halves, halved, halving, twice, thrice, double, doubled, triple, tripled, quadruple, times, fold,
    third, thirds, quarter, quarters, fourth, fourths, fifth, fifths, sixth, eighth, tenth, tenths, hundredth,
    sixths, seventh, sevenths, eighths, ninth, ninths, hundredths, thousandth, thousandths, trillion, trillions, cent,
    power, factorial, dozen, dozens, hundred, hundreds, thousand, thousands, million, millions, billion, billions, percent,
    plus, minus, negative, negated, negation, opposite, sign, inverse, reciprocal, complement, squared, cubed, transposed,
    most, least, more, less, fewer, greater, larger, smaller, bigger, higher, lower, faster, slower, upper, extra,
    additional, before, exceeds, exceed, close, compared, opposed, relative, modulo, mod, proportional]
  harmless_after: [<copula>, <universal>, <before_value>, <links>, this, that, these, those, its, their, our, my, it,
    we, i, they, them, both, of, in, on, at, to, by, from, per, as, into, across, along, through, here, there, now, too,
    only, than, over, will, would, can, do, does, possible, other, much]
  # Anywhere in a value's sentence, or after it, these take it back.
  takes_back: [wrong, wrongly, incorrect, incorrectly, false, untrue, mistake, mistaken, erroneous, invalid, doubt, deny,
    reject, rejected, disagree, kidding, joking, nonsense, impossible, disregard, pretend, nope, oops, typo, misconception]
  # Right after one of these, a word such as "wrong" is said of a model's prediction.
  mine: [my, our]
  judged: [classif~, predict~, label~, point, points, example, examples, sample, samples, instance, instances]
  counted_fault: [mistake]
  # After a display, these go on with its sentence even if they have a capital.
  never_opens: [<hedge>, <denies>, <scales>, <copula>, <changes_what_precedes>]
  indefinite: [a, an]
  describes_next: [<copula>, be, denotes, denote]
  refers_back: [<answer_noun>, this, that, it, above, just]
  # In a value's sentence, these make it someone else's claim, a try, or true of another world.
  distances: [says, said, claims, claimed, reads, allegedly, supposedly, anyone, people, commonly, blunder,
    avoid, tried, attempt, draft, suppose, supposing, imagine, hypothetically, fails, fail, solely, merely, alone, naively,
    tempting]
  hearsay: [friend~, classmate~, roommate~, others, some, someone, him, her, them, rumo~, chatgpt, internet]
  distancing_phrase: ["according to _? <hearsay>", used to <believes>, common error, usual error, an error]
  as_announced: [as claimed, as said]
  opens_range: [between]
  second_thoughts: [never mind, second thought~, oops, ignore, i mean, misread, not sure]
  ordinal: [first, second, third, fourth, fifth, sixth]
  ordinal_ending: [st, nd, rd, th]
  unreal: [would]
  inverse: [inverse, inverses, invert, inverted, reciprocal, precision]
  # After a value, these say that something is still to be done to it.
  revises: [half, halve, halved, twice, double, doubles, doubled, quarter, fold, reciprocal, negate, negated, absolute,
    <reworks>, overrides, edit, correction, reflection, retract]
  # These also tell of the work that led to it, and revise it only beside one of `obliges` or a word that points back.
  reworks: [subtract, drop, swap, swapped, flip, flipped, reverse, reversed]
  before_object: [<article>, <mine>, of]
  stands_for_value: [<answer_noun>, it]
  obliges: [<turns>, must, need, needs, should, still, forgot, to, then, finally, now, sign, signs]
  scales_this: [times this, times that, this _? divided, this _? multiplied]
  # What follows these, to the end of its clause, explains and revises nothing.
  explains_why: [because, since, if, when, whenever, whereas, while]
  gives_up: [know, believe, agree, sure, work, finish, remember]
  believes: [know, think, believe, true, case, sure, certain, claim, say, saying, follow, hold, mean, correct]
  we: [we, i, us, you, this, which]
  contracted_copula: ["it's", "that's", "there's"]
  starts_own_clause: [<concludes>, and, which, because, since, where, while, whereas]
  starts_comment: [<concludes>, <case_word>, and, which, because, since, where, while, whereas, as, for, with, using,
    given, i.e., e.g., that, assuming, due, instead, rather, after, before, subject, s.t., w.r.t.]
  # The word before a value, if that has no label. `before_value` may stand between.
  links: [<asserts>, <concludes>, equal, been, were, being, got, gave, giving, yield, yielding, leaves, leaving, obtained,
    had, having, contain, contains, need, needs, require, requires, cost, costs, take, use, uses, make, makes, making,
    become, produce, produces, return, returns, outputs, find, found, write, choose, pick, total, totals, totalling,
    totaling, reach, reaches, occupy, occupies, store, stores, consume, consumes, adds, contributes, earns, reads, means, implies, follows,
    altogether, overall, finally, simply, with, think, believe, say]
  before_value: [<article>, <object_pronoun>, about, approximately, approx, approx., roughly, around, exactly, precisely, just, simply,
    again, still, also, now, indeed, therefore, thus, then, always, all, each, only, arg]
  linking_phrase: ["<arrives> up? down? out? to", "<defined> by", "<results> in", takes up, ends up, off at, out at]
  arrives: [equal, equals, equivalent, come~, came, simplif~, reduce~, amount~, add~, sum~, evaluate~, lead~, converge~,
    round~, correspond~, boil~, work~, collapse~, tend~, shrink~, need~, halve~,
    double~, drop~, fall~, rise~, grow~]
  defined: [given, defined, described, expressed, represented]
  results: [result~]
  # These link a noun of the question to its value, as in "a ratio of 2", or a verb, as in "it lies at 2".
  links_noun: [of]
  links_count: [in, after]
  # After the verb whose noun is asked for, as in "we pad by 2" for the padding.
  links_amount: [by]
  action_noun: [~tion, ~ing]
  # After a count, this only says how it comes about.
  one_each: [one for each, one for every, one per]
  gathers: [everything up, everything together]
  uses_earlier: ["<draws_on> the <earlier>", "<draws_on> the _ <earlier>"]
  draws_on: [using, from, with, by]
  earlier: [above, previous, earlier]
  points_back: [see above, as above, from above, from the above, as before]
  also: [also]
  is_again: [it is, it becomes]
  likewise: [<copula> also]
  rewrites: [also write, also be written, also express, also be expressed, also rewrite]
  # These have a word that denies or offers, and still assert what follows.
  plain_idiom: [nothing but, "not <hard> to", "<may> be <put>", "we <may> <to_put>"]
  hard: [hard, difficult]
  may: [may, could]
  put: [written, rewritten, expressed, simplified, computed, calculated]
  to_put: [write, rewrite, express, simplify, compute, calculate]
  links_verb: [at, as, to]
  value_noun: [<answer_noun>, <total>, count, value, values, estimate, estimates, estimator, expression, formula, form, entry,
    entries, element, component, number, numbers, amount, factor, size, shape, vector, matrix, function, mle]
  # After "8 is", these leave it asserted.
  confirms: [the, my, our, correct, right, needed, required]
  participle: [~ed]
  harmless_phrase: [on one, round~ up, round~ down, round~ off]
  harmless_participle: [needed, required, used, expected, rounded, desired, stored, unchanged, fixed, learned, shared,
    combined, obtained, evaluated, estimated, computed, calculated, defined, derived, qed, speed, based]
  # Between two values, these make a range or a quotient of them.
  joins_values: [to, over, of, by, in, from, into, per]

  # ---- What a statement is about ----
  asks: [give, find, compute, calculate, derive, determine, write, state, express, what, obtain, estimate, evaluate,
    report, provide, solve, simplify]
  # Before one of those, as in "you may write", these ask for nothing.
  permits: [may]
  inside_noun_phrase: [<article>, <copula>, <value_noun>, <scales>, its, your, down, out, new]
  how: [how]
  asks_for_count: [how many]
  how_many_of: [how many of]
  starts_predicate: [<auxiliary>, <modal>, would]
  which: [which]
  what: [what]
  of: [of]
  first_derivative: [gradient, derivative, jacobian]
  second_derivative: [hessian]
  derivative_of: [<first_derivative> of, <second_derivative> of]
  respect: [respect, w.r.t., wrt]
  respectively: [respectively]
  # A tuple of these has no order, unless the question gives one.
  unordered: [eigenvalues, singular, roots, solutions, zeros, modes]
  gives_order: [order, ordered, sorted, first, ascending, descending, increasing, decreasing]
  uses_gradient: [descent, ascent, step, update, method, boosting]
  second: [second]
  # After one of these, "for" names what is asked for, as in "solve for w".
  # "The update of w" is a value of w, and "the density of y" is none of y.
  gives_value_of: [<value_noun>, update, rule]
  asks_for: [solve, <value_noun>, equation, solution, rule]
  # What is said of a random variable or a matrix, in words and as a label such as `Var(X)`.
  statistic_mean: [mean, expectation, expected, average, E]
  statistic_variance: [variance, Var, var, V, Variance]
  statistic_covariance: [covariance, Cov, cov, CoVar, Covar]
  statistic_probability: [probability, P, Pr, Prob, p]
  statistic_entropy: [entropy, H, Entropy]
  statistic_rank: [rank, Rank]
  statistic_determinant: [determinant, det]
  statistic_trace: [trace, tr, Tr]
  # Between a name and its value, as in "w is given by …".
  names_value: ["<value_noun>? <copula> <before_value>?", "<copula> <before_value>? <stated_as>", equals, becomes, "<modal> be",
    "can be <stated_as>"]
  stated_as: [equal to, equivalent to, given by, given as, written as, expressed as, as follows, found to be]
  modal: [will, must, should]
  # A second value of one thing, with one of these, replaces the first.
  corrects: [real, actual, "true", correct, corrected, revised, updated, exact, fixed, new]
  # These open a sentence about one of several settings, as in "On the test set, …".
  opens_setting: [for, "on", with, in, using]
  opens_entry: [<opens_setting>, <conditional>, under]
  at_the_end: [final, finally, last, resulting]
  piece: [first, second, term, part]
  answer_noun: [answer, ans, result, solution, final]
  total: [total, totals, altogether, overall]
  sums_up: [<concludes>, finally, consequently, altogether, overall, combining, putting, together, summing, adding, substituting,
    plugging, simplifying, solving, rearranging, conclude]
  combines: [combining, combined, combine, together, general, both, overall, compactly, equivalently, summary, cases]
  turns: [but, however, instead, actually, rather, yet, really, though]
  # Words of substance that tell no two quantities apart.
  says_little: [<asks>, <value_noun>, <sums_up>, thing, how, terms, term, point, points, part, within, following, above,
    formula, let, see, note, must, should, first, next, same, likewise, without, me, us, you, your, did, say, why,
    optimal, required, resulting, corresponding, desired, end, ends, works, qed]
  long_prefix: [eigen, hyper, multi]
  magnitude_letter: [k, K, M, B, G, T, P]
  thousand: [thousand, k, K]
  ten_thousand: []
  million: [million, M, mn]
  hundred_million: []
  billion: [billion, B, G, bn]
  trillion: [trillion, T]

  # ---- Reasons, definitions and checks ----
  explains: [where]
  lets: [let, define, defining]
  defines: [<explains>, with, <lets>, denote, denoting, here, writing, write, put, set]
  # Between a new name and its meaning, and the other way round: "let u be …", "denote … by u".
  stands_for_next: [be, is, are, denote, denotes, stand for, stands for, to be, equal, represent, represents,
    to denote, to mean, "<shorthand_link> <shorthand> for"]
  shorthand_link: [as, is, be]
  shorthand: [short, shorthand]
  # After a new name, these define it in words alone.
  is_the_count: ["<stands_for_next> the total? number of <samples>"]
  is_the_sum: ["<stands_for_next> the sum of all? the? <samples>"]
  is_the_average: ["<stands_for_next> the <of_samples> <mean>", "<stands_for_next> the <mean> of the <samples>"]
  samples: ["training? samples", "training? examples", observations, "data? points"]
  counts_those: [<samples> with, <samples> where, <samples> for which, <samples> such that]
  stands_for_previous: [by]
  writes: [write, writing]
  # After these, the new name may stand last, as in "putting A B = C".
  names_anew: [<defines>, replacing, putting, setting, substituting, letting, taking, calling]
  denotes: [denote, denoting]
  # A sentence that starts with these, or has one of `specialises` beside an "if", remarks on the result before it.
  sets_against: [compared to, compared with]
  in_the_limit: [as]
  moves: [goes, grows, increases, decreases, approaches, tends, gets, becomes, <concludes>]
  tends_to: [<moves> to, approaches]
  sets_value: [with, setting, taking, choosing]
  without: [without, otherwise]
  names_setting: [<conditional>, with, without, including, excluding, counting, assuming]
  opens_remark_on_setting: [<names_setting>, <opens_setting>]
  # After a value in the same sentence, these start a remark on it. The second list follows "which".
  opens_reason: [since, because]
  # Before a verb, as in "2 are needed to reach 8".
  purpose: [to]
  describes_result: [<copula> <indefinite>, goes, tends, approaches, vanishes, means, shows, makes, matches, depends]
  specialises: [reduces, reduce, recover, recovers, special, limit]
  compares_with: [compare, compared, unlike, in contrast, by contrast, for comparison]
  # What follows these and a colon, on a line of its own, is a result after all.
  applies: [substituting, using]
  puts_in: [substituting, plugging]
  # What follows these is a reason or a condition, and not the answer.
  sets_aside: [<defines>, <applies>, <opens_condition>, since, because, use, recall, setting, assuming, note, given]
  leaves_aside: [<asserts>, <concludes>, <approximates>, <total>, <answer_noun>]
  only_seems_aside: [given by]
  # Before an equation that is to be solved, as in "setting f = 0".
  solves: [setting, set, solving, where]
  starts_check: ["check :", "verify :", "verification :", in particular, for example, e.g]
  constrains: [subject, s.t., s.t]
  # Before a count of the cases that are summed, as in "over all 6 pairs".
  counts_over: [all, the, over, of, across]
  # Where a sentence about the entries of a tuple starts and ends.
  starts_clause: [so]
  ends_clause: [since, because, as, where]

  # ---- Conditions and cases ----
  conditional: [if, when]
  # An equation after these defines nothing.
  tests_next: [whether, unless]
  consequent: [then, ",", ":"]
  for_range: [for]
  opens_condition: [<conditional>, <for_range>]
  otherwise: [otherwise, else, elsewhere]
  everywhere: [everywhere, anywhere]
  on_range: ["on", over]
  # All that may stand around the bare value of a last case, as in "and it is 0 everywhere else".
  leads_last_case: [<otherwise>, <everywhere>, <copula>, and, it, equals, ",", ".", ";"]
  for_the_rest: ["for all? the? <rest>"]
  rest: [other, others, rest, remaining]
  nought: [zero]
  every_entry: [both, each]
  # With the question's own nouns, all that may stand before a value that every entry has.
  leads_shared_value: [<every_entry>, <copula>, <concludes>, the, and, they, have, has, equal, equals]
  case_word: [<conditional>, <otherwise>]
  opens_case: [<case_word>, <for_range>, case, suppose, ":"]
  other_cases: [<otherwise>, other, others]
  quantifies: [<for_range>, all]
  universal: [all, each, every, any]
  generalises: [<universal>, general]
  # An inequality after these is part of a relation. After `adds_condition`, an equation is too.
  restricts: [<explains>, <opens_condition>, given, assuming]
  adds_condition: [with]
  membership: [in, is in]
  non_membership: [not in]

  # ---- Words that change a value ----
  negation: [not]
  changes_what_follows: [<negation>, "isn't", never, minus, negative, negated, negation, opposite, twice, double, half,
    triple, inverse, reciprocal, square, root, log, logarithm, exponential, transpose, than, least, most, below, above,
    under, over, times, plus, between, except, proportional, sum, mean, average, absolute]
  function_name: [complement, sigmoid, softmax, derivative, gradient, integral, norm, trace, determinant]
  function_of: [<function_name> of]
  changes_what_precedes: [plus, minus, squared, cubed, divided, multiplied, over, transposed, inverted, negated, halved,
    doubled, factorial, summed, averaged, hundred, thousand, thousands, million, millions, billion, percent, wrong,
    incorrect, false, "isn't", degrees, inverse, transpose, absolute]
  compares: [less than, more than]
  multiplies: [times the, times a]
  # A word after these no longer bears on the formula before them.
  ends_phrase: [<sets_aside>, so, and, which, the, up, after, ".", ";", ":"]
  minimises: [minimise, minimize]
  maximises: [maximise, maximize]
  optimises: [minimi~, maximi~]
  # Before "when", these make the condition the place of an optimum.
  at_minimum: [minimi~, minimum, minimal, smallest, lowest]
  at_maximum: [maximi~, maximum, maximal, greatest, largest, highest]
  # After an objective, as in "minimise f over w". It is no division there.
  optimised_over: [over]
  interjection: [wait, oops, sorry, scratch that, correction]
  flipped: [opposite, flipped, negative, minus]
  counterpart: [negative, negation, complement, opposite]
  # Anywhere after a value, these take it back.
  retracts: [<interjection> <pause>, is its <counterpart>]
  # Right after a value, these say that it is not the whole answer.
  confines: ["but? with <article>? <flipped> sign~", "_? each for", "_? for _ _? _? _? _? _? ,? and the same"]
  fraction: [half, halfs, third, thirds, quarter, quarters, fourth, fourths, fifth, fifths, sixth, sixths, seventh,
    sevenths, eighth, eighths, ninth, ninths, tenth, tenths]
  limited: [clipped, clamped, masked, projected, restricted]
  sum: [sum, sums]
  # Right after a value, and anywhere after it: words that may complete a formula that is wrong alone.
  completes: ["then? <limited>"]
  completes_later: ["<sum> _? _? _? _? _? over", "<sum> _? _? _? _? _? from", byte each, bytes each]

  # After a formula, these say how its signs are meant.
  rounds_down: [round~ _? down, round~ to the nearest, floor~, integer division, integer part, truncate,
    truncating, ignor~ the remainder, drop~ the remainder, discard~ the remainder]
  rounds_up: [round~ _? up, ceil~]
  normalises: [normalized, normalised, renormalized, renormalised]
  other_base: [base 2, base 10, base-2, base-10, base two, base ten]
  other_parameter: [standard deviation, std, scale, precision]
  entrywise: [elementwise, element-wise, element wise, entrywise, entry-wise, entry by entry, componentwise,
    component-wise, pointwise, hadamard]
  includes_end: [inclusive~, or equal]
  excludes_end: [exclusive~]
  # After a solution, these may add another.
  adds_value: ["and <by_symmetry>?", "<by_symmetry>? also", <by_symmetry>]
  by_symmetry: [by symmetry]
  adds_opposite: [its <counterpart>, and the <counterpart>]

  # ---- Words that change a relation ----
  joins_relations: [or, either, also]
  excepts: [except, unless, excluding]
  denies_relation: [not, no, never, without, "don't", "needn't"]
  withdraws: [unnecessary~, redundant~, not needed, not required, only holds, holds only, for some~, for at least]
  # What may stand between a name and one of its properties, as in "x must be strictly positive".
  links_property: [is, are, must, should, be, being, also, all, strictly, a, an, symmetric]
  nonnegative: [nonnegative, non-negative, nonnegatives, non-negatives]
  nonpositive: [nonpositive, non-positive, nonpositives, non-positives]
  nonzero: [nonzero, non-zero, nonzeros, non-zeros]
  positive: [positive, positives]
  negative: [negative, negatives]
  whole: [integer, integers, natural, naturals, whole, odd, even]
  # Sets, and definiteness, in words.
  empty_set: ["no real? solution~", "no real? root~", "the? empty set"]
  real_line: ["all real numbers", "all reals", "any real number", "the whole? real line"]
  # After "positive" or "negative".
  semidefinite: [semidefinite, semi-definite, semi definite]
  definite: [definite]
  psd: [psd]
  property_noun: [number, numbers]
  # Any other word after a property changes it, as in "positive definite".
  ends_property: [for, and, too]
  # Prose with one of these may state a condition that the formulas lack.
  bounds: [~negative~, ~positive~, nonzero~, non-zero~, at least, at most, greater than, less than]

  # ---- Numbers and units ----
  percent: [percent]
  percentage: [<percent>, percentage]
  factor: [factor]
  up_to: [to, through]
  direction: [eigenvector, direction, component, normal]
  angle: [angle, angles, degrees, radians]
  shape: [shape, dimension, dimensions, volume]
  parameters: [parameters]
  locus: [boundary, boundaries, hyperplane, plane, line, surface]
  locates: [at]
  asks_for_place: [<locates>, where, which, point, points, location, position]
  # Stands for the sign in "# of layers".
  how_many: [number]
  # These start the name of a count, as in `num_heads`.
  count_prefix: [number, num, n]
  # Stands for the sign in "3× faster".
  fold: [fold]
  # Between the sizes of an array, as in "3 by 4".
  by_size: [by]
  column: [column, col]
  rows: [rows, row, height, h]
  columns: [columns, column, cols, width, w]
  exceeds: [above, over, beyond, least]
  beyond: [<exceeds>, more, greater, higher, larger, than]
  at_least: [least]
  # A question with these asks for a least number.
  asks_for_least: [at least, suffice~, sufficient, enough, guarantee~, "many <observations> _? _? _? <needs>",
    "much _? _? _? <needs>"]
  at_most: [most]
  asks_for_most: ["is the <greatest>", "the <greatest> possible"]
  greatest: [largest, greatest, maximum, biggest]
  observations: ["training? samples", "training? examples"]
  needs: [need~, requir~]
  more_than: [more than, greater than, higher than, larger than]
  # Before a unit, as in "in seconds".
  in_unit: [in]
  per: [per]
  one_of: [a, an, one, single]
  per_thing: [<per> ~, / ~, for each ~, for every ~]
  each: [each]
  fresh: [new, added, single]
  each_thing: ["each <fresh>? ~", "every <fresh>? ~", "per <fresh>? ~"]
  elements: [floats, elements, values, numbers, entries, parameters]
  # After `per`, these say what is counted, and are no unit.
  counted: [token, tokens, element, elements, layer, layers, sequence, sequences, sample, samples, symbol, symbols]
  # Units of two letters, which would pass for products.
  information_unit: [bit, bits]
  information: [entropy, information, divergence, <information_unit>]
  short_unit: [mm, cm, km, kg, mg, ml, oz, lb, ft, px]
  memory_unit: [byte, bytes, kbyte, kbytes, mbyte, mbytes, gbyte, gbytes,
    bit, bits, kb, mb, gb, tb, kib, mib, gib, tib, nat, nats,
    kilobyte, kilobytes, megabyte, megabytes, gigabyte, gigabytes, terabyte, terabytes,
    kibibyte, kibibytes, mebibyte, mebibytes, gibibyte, gibibytes,
    kilobit, kilobits, megabit, megabits, gigabit, gigabits, terabit, terabits,
    kibibit, kibibits, mebibit, mebibits, gibibit, gibibits]
  # Units of time, under the names that Pint has for them.
  unit_ns: [ns, nanosec, nanosecs, nanosecond, nanoseconds]
  unit_us: [us, microsec, microsecs, microsecond, microseconds]
  unit_ms: [ms, millisec, millisecs, millisecond, milliseconds]
  unit_s: [s, sec, secs, second, seconds]
  unit_min: [min, mins, minute, minutes]
  unit_hour: [hour, hours, hr, hrs]
  unit_day: [day, days]
  time_unit: [<unit_ns>, <unit_us>, <unit_ms>, <unit_s>, <unit_min>, <unit_hour>, <unit_day>]
  flop_unit: [flop~]
  flop_multiple: [~flop]
  # The parts of a unit's name.
  byte: [b, byte, bytes]
  operation: [flop, flops, op, ops, operation, operations]
  counted_operation: [flop, flops, ops, mac, macs]
  kilo: [k, kilo]
  mega: [m, mega]
  giga: [g, giga]
  tera: [t, tera]

  # ---- Choosing among options ----
  # What follows these explains a choice, and may name any option.
  choice_reason: [because, since, as, while, whereas, which, where, due, with, followed by]
  data_split: [training, train, test, testing, validation]
  own_reason: [because, since, as _ _]
  choice_conclusion: [so, therefore, hence, thus, consequently, answer, answer is, "=>", "->", "⇒", "→", '\rightarrow', '\implies']
  asks_for_upper_bound: [an upper bound, the upper bound]
  asks_for_lower_bound: [a lower bound, the lower bound]
  # After "Option?", these answer it.
  refuses: [no, false]
  denies_next: [not, never, no, nor, except, than, instead of, without, unlike, but, non, un, "~n't", "~n’t"]
  # These may stand between a denial and the option.
  after_denial: [always, necessarily, the, to, on, a, an, be, is, for, applied, rotate, rotated]
  state_verb: [is, are, does, do, stay, stays, remain, remains, get, gets]
  denied_state: [not, never~, un~, left~, wrong~, incorrect~]
  denies_previous: [<state_verb> <denied_state>, "isn't", "aren't", "doesn't", "don't", "isn’t", "aren’t", "doesn’t",
    "don’t"]
  doubts: [not, no, never, wrong, worst, worse, least, except, neither, none, hardly, barely, "~n't~", "~n’t~"]
  weakens_choice: [could, might, opposite, reverse, stop, stops, stopped, out, runner, unless, contrast, other]
  chooses: ["<chooser> _? _? <choice_verb>"]
  chooser: [i, we]
  choice_verb: [prefer, choose, chose, pick, select, recommend]
  # After one of those and an option, these bring in the option that loses.
  passes_over: [over, than, instead, rather, because, since]
  named_as: ["<copula>? class~ as", "<copula>? label~ as", "<copula>? predicted as"]
  short_denial: ["<pronoun_subject> <auxiliary>? <plain_denial>"]
  pronoun_subject: [it, they, "it's", "they're", there, "there's", this, we]
  determiner_option: ["no"]
  takes_object: [has, have, having, with, makes, "there is", "there are"]
  falls_short_of: ["<lessens> than <article>?"]
  would_be: [would be]
  would_do: [would perform, would work, would do]
  outdoes: ["<copula> <greater> than", "<leads_to_outcome> better than"]
  greater: [higher, larger, greater, better, bigger]
  # A whole sentence that answers "true or false?", or picks an option by its place.
  the_claim: [this, it, that, "the above? given? <claim_noun>", this <claim_noun>]
  claim_noun: [statement, claim, assertion, proposition]
  calls_true: ["<the_claim> is <surely>? <is_true>", "<the_claim>? is? <indefinite>? <is_true> <claim_noun>"]
  calls_false: ["<the_claim> is <surely>? <is_false>", "<the_claim>? is? <indefinite>? <is_false> <claim_noun>",
    "<the_claim>? is? not <is_true>"]
  surely: [definite~, clearly, obviously, indeed, certainly]
  is_true: ["true", correct, right]
  is_false: ["false", wrong, incorrect]
  picks_nth: ["the <ordinal> _? is <is_true>"]
  names_winner: [<answer_noun>, winner, best, choice]
  would_choose: [i would _, we would _]
  leads_to_outcome: [perform, performs, works, achieves, gives, yields, leads, results, produces, encourages, tends,
    contributes, helps]
  lessens: [less, fewer, least, lower, worse, poor, poorer, poorly, without]
  between_subjects: [and, but, while, whereas]
  alternative: [or]
  joins_last_item: [<conjunction>]
  second_thought: [or, also, too, both, either, maybe, perhaps, actually, but, instead, answer]
  option: [option]
  # The options of a question that may be answered in its own words.
  affirmative: ["yes", "true", t]
  negatory: ["no", "false", f]
  auxiliary: [is, are, was, were, does, do, did, will, can, has, have]
  plain_denial: [not, no, "~n't", cannot, never]
  supposes_clause: [<conditional>, <supposes>, whether, unless, were, for, to]
  joins_clauses: [that, because, since, as, so, thus, hence, therefore, then, which]
  # Before "that", these leave what follows asserted.
  reports: [see, sees, conclude, know, shows, shown, showed, means, follows, find, found, observe, note, implies, tells,
    proves, clear, indicates]
  # Any of these keeps a sentence in the question's words from simply answering it.
  limits_claim: [<offers>, <case_word>, <distances>, <states_goal>, <takes_back>, <reports_next>, <supposes>, <believes>,
    <adverb>, ",", "?", only, near, non, un, except, unless, until, partly, somewhat, almost, but, whether]
  reports_next: [that]
  in_echo: [<auxiliary>, <article>, it, they, this, these, there, and, of, for, in, on, to, be, indeed, clearly, obviously,
    also, still, both, our, we, such]
  # Before a letter, these only say what kind of thing it is.
  kind_noun: [matrix, vector, function, set, kernel, estimator]
  # After an option and a comma, these start a limit to it, and no explanation.
  limits_choice: [<conditional>, <excepts>, <denies>, <supposes>, only, provided, though, although, is, are, was]
  # The words of an answer that only gives letters, as in "I choose a and c".
  around_letters: [and, or, option, options, choice, answer, is, are, the, my, it, i, choose, pick, correct]
  around_options: [<around_letters>, both, all, also, too, of, them]
  adverb: [~ly]
  # Beside an option, these two lists leave it chosen. So do the words of the question.
  filler: [is, are, was, be, been, being, will, would, should, gets, get, has, have, does, do, the, a, an, it, its, this,
    that, only, both, also, too, still, now, here, again, then, always, much, more, one, ones, i, we, they, my, our]
  harmless: [<filler>, and, or, in, at, for, on, to, by, as, of, not, but, yes, true, correct, right, best, better,
    highest, largest, wins, answer, option, choice, choose, chooses, chosen, pick, picks, select, selects, selected,
    expect, prefer, use, uses, becomes, become, remains, remain, stays, stay, keeps, preserves, retains, maintains, provides,
    applied, applies, bottleneck, dominates, limited, bound, vector, vectors, feature, attribute, block, regime, model,
    method, classifier, algorithm, approach, class, label, <leads_to_outcome>, epsilon, varepsilon, eps, respectively, first]

  # ---- Grids ----
  every_action: [all, any]
  digit: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
  # Before a row's number.
  row_label: [row, r, y]

  # ---- Derivations ----
  # An equation after one of these is yet to be shown, unless one of `has_shown` is beside it.
  states_goal: [goal, aim, want, wish, show, prove, verify, claim, theorem, wts, suffices, objective, task, demonstrate,
    asked]
  has_shown: [<concludes>, shown, shows, showed, proved, proven, proves, "⇒", get, obtain, gives, can]
  # A displayed formula after one of these goes on from the chain before it.
  leads_to: [equals, equal, becomes, simplifies, simplified, reduces, gives, yields, leaves, get, obtain, rewritten]
  goes_on_as: [which is, which equals, which is just]
  # So does any formula right after one of these.
  rephrases: [<hedge>, i.e., i.e, namely, equivalently, that is]
  limits_to_case: [<opens_condition>, case, otherwise, at, example, particular]
  supposes: [assume, assuming, suppose, supposing, wlog, generality, simplicity]
  # After these, a line may be about a simpler problem than the one that was set.
  simplifies_problem: [drop, dropping, omit, omitting, ignore, ignoring, replace, absorb, absorbing, rescale, center, centre,
    centered, centred, only]
  # Anywhere on the page, these may take a derivation back.
  disowns: [false, untrue, wrong, wrongly, incorrect~, invalid, mistake~, flaw~, erroneous~, bogus, nonsense, fallac~,
    fail~, disregard~, retract~, withdraw~, disprov~, refute~, deny, doubt~, disagree~, reject~, oops, scratch that,
    ignore <the_work>, error in <the_work>, an error, "<negates> _? _? <right>"]
  the_work: [this, that, it, the above, the following, my, everything, all of]
  right: [true, correct, right, valid, hold~, follow~, work~, the case, sure, believe~, claim~, prove~, show~, mine, proof,
    answer]
  # So may these, unless they stand in a reason or start a harmless denial.
  negates: [not, no, never, cannot, neither, nor, "~n't"]
  gives_reason: [since, because, as, if, when, whenever, where, whether, unless, terms, term]
  # A longer clause with a negation is about the derivation only if it has one of these.
  names_the_work: [<refers_back>, <believes>, <gives_up>, shown, shows, proved, proven, <states_goal>, <mine>, these, they, them, proof,
    proofs, derivation, argument, chain, step, steps, line, lines, link, equation, equations, equality, equalities,
    equal, identity, formula, expression, side, sides, sign, conclusion, statement, justif~, valid]
  harmless_denial: [not <indefinite> <optimum>, "<negates> _? _? _? _? negative", "<negates> _? _? <harmlessly_denied>", not only]
  # What is said of a solution, after it.
  is_the_mean: ["<identifies> <before_value>? the <of_samples>? <mean>"]
  identifies: [which is, this is, that is, it is, i.e., "i.e.,", namely]
  of_samples: [sample, empirical, arithmetic]
  mean: [mean, average]
  is_maximum: ["is <before_value>? a <extent>? maximum"]
  is_minimum: ["is <before_value>? a <extent>? minimum"]
  extent: [local, global]
  optimum: [minimum, maximum, saddle]
  harmlessly_denied: [depend~, zero, contribut~, involv~, contain~, affect~, effect, matter, chang~, random,
    function, less than, below, appear~, vary, hard, difficult, need~, constant, vanish~]
  # These close a chain as `≥ 0` does.
  says_nonnegative: [nonnegative~, non-negative~, non negative, "<negates> _? _? _? _? negative", square~, positive, psd,
    semidefinite, semi-definite, convex, at least zero, at least 0, greater than or equal]
  says_other_sign: [positive definite, strictly positive, negative definite, negative semi~, nonpositive, non-positive,
    indefinite, concave, <copula> negative]
  # A page with no other words has no argument in words.
  empty_word: [<concludes>, <filler>, <asserts>, proof, solution, qed, obviously, obvious, clearly, trivially, done]
  # As a set under a sum, these stand for every value of its index.
  whole_set: [vocab, vocabulary, voc, words, classes, labels, data, dataset, samples, examples]
