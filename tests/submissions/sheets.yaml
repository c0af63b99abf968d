# Answer sheets as they arrive. Each has `md`, `json` or a notebook's `cells`, and then what must be found:
# `answers` (every one that is not empty), words of `faults` by part, and words of each of the `warnings`.

a tidy sheet:
  md: "# Exam\n## Sums\n### Answer p01.sum\n$n$\n### Answer p01.mean\n2\n## Opinions\nPick one."
  answers: {p01.sum: $n$, p01.mean: '2'}
a copied cell is graded once:
  cells: ["### Answer p01.sum\n1", "### Answer p01.sum\n1"]
  answers: {p01.sum: '1'}
a copied cell below one heading is graded once:
  cells: ["### Answer p01.sum", "1", "1"]
  answers: {p01.sum: '1'}
a copy that is still the placeholder does not count:
  cells: ["### Answer p01.sum\n*Your answer here.*", "### Answer p01.sum\n1"]
  answers: {p01.sum: '1'}
an answer below the placeholder:
  md: "### Answer p01.sum\n*Your answer here.*\n\n1"
  answers: {p01.sum: '1'}
a placeholder with no-break spaces:
  md: "### Answer p01.sum\n*Your\u00A0answer\u00A0here.*"
  answers: {}
two different answers name both places:
  cells: ["### Answer p01.sum\n1", "### Answer p01.mean\n3", "### Answer p01.sum\n2"]
  answers: {p01.mean: '3'}
  faults: {p01.sum: 'cell 1, line 1 and at answers.ipynb, cell 3'}
a deleted cell leaves the rest:
  cells: ["### Answer p01.mean\n2"]
  answers: {p01.mean: '2'}
a cell changed to code or raw:
  cells: [code: "### Answer p01.sum\n1", raw: "### Answer p01.mean\n2"]
  answers: {p01.sum: '1', p01.mean: '2'}
an answer in a new cell below its heading:
  cells: ["### Answer p01.sum\n*Your answer here.*", "1", "### Answer p01.mean", code: "2"]
  answers: {p01.sum: '1', p01.mean: '2'}
a scratch cell after a finished answer:
  cells: ["### Answer p01.sum\n1", code: "2 + 2", code: "import numpy\nprint(3)"]
  answers: {p01.sum: '1'}
a scratch program under an empty heading is no answer:
  cells: ["### Answer p01.sum", code: "import numpy\nprint(3)"]
  answers: {}
a rule after a finished answer:
  md: "### Answer p01.sum\n5000\n---\nscratch: 7\n### Answer p01.mean\n2\n\n---\n"
  answers: {p01.sum: '5000', p01.mean: '2'}
a rule directly between two short lines:
  md: "### Answer p01.sum\n1\n---\n2"
  answers: {p01.sum: "1\n---\n2"}
an essay keeps its rules and headings:
  md: "### Answer p02.why\nFirst of all.\n\n---\n\n#### More\nSecond."
  answers: {p02.why: "First of all.\n\n---\n\n#### More\nSecond."}
headings in another case, level or spacing, or with a colon:
  md: "## ANSWER P01.SUM\n1\n####Answer   p01.mean:\n2\n  ### answer: p02.pick\nb"
  answers: {p01.sum: '1', p01.mean: '2', p02.pick: b}
headings in bold, in HTML, and with points:
  md: "**Answer p01.sum**\n1\n<h3>Answer p01.mean</h3>\n2\n### Answer `p02.pick` (2 points)\nb"
  answers: {p01.sum: '1', p01.mean: '2', p02.pick: b}
a heading from a Chinese keyboard:
  md: "＃＃＃　Answer　p01。sum：\n1"
  answers: {p01.sum: '1'}
an answer on its heading's line:
  md: "### Answer p01.sum: 42\n### Answer p02.pick: b"
  answers: {p01.sum: '42', p02.pick: b}
a dash that may be a minus sign is not guessed at:
  md: "### Answer p01.sum - 42"
  answers: {}
  faults: {p01.sum: minus sign}
an unknown id names the nearest:
  md: "### Answer p01.mena\n2\n### Answer p01.sum\n1"
  answers: {p01.sum: '1'}
  warnings: ['nearest id is `p01.mean`']
a heading without the word is pointed out:
  md: "### Answer p01.sum\n1\n### p01.mean\n2"
  answers: {p01.sum: '1'}
  warnings: ['write the heading as `### Answer p01.mean`']
an unclosed fence or formula hides nothing:
  md: "### Answer p01.sum\n```\n1\n### Answer p01.mean\n$$2\n### Answer p02.pick\nb"
  answers: {p01.sum: "```\n1", p01.mean: $$2, p02.pick: b}
a hash inside a fence is no heading:
  md: "### Answer p02.why\n```\n# step\n```\nSo."
  answers: {p02.why: "```\n# step\n```\nSo."}
a sheet pasted whole from a chat window:
  md: "Here it is:\n```markdown\n### Answer p01.sum\n1\n```\nGood luck."
  answers: {p01.sum: '1'}
a comment is no part of an answer:
  md: "### Answer p01.sum\n<!-- was 2 -->\n1"
  answers: {p01.sum: '1'}
a picture cannot be read:
  md: "### Answer p01.sum\n![scan](scan.png)"
  answers: {}
  faults: {p01.sum: picture}
a byte-order mark and Windows line ends:
  md: "\uFEFF### Answer p01.sum\r\n1\r\n+ 2\r\n"
  answers: {p01.sum: "1\n+ 2"}
numbers in JSON stay as written:
  json: '{"p01.sum": 0.10, "P01.mean": [[1, 2], [3, 4]], "p02.pick": null}'
  answers: {p01.sum: '0.10', p01.mean: '[[1, 2], [3, 4]]'}
a key given twice in JSON:
  json: '{"p01.sum": "1", "p01.sum": "2"}'
  answers: {}
  faults: {p01.sum: 'entry 1 and at answers.json, entry 2'}
a single backslash in JSON costs one part:
  json: '{"p01.sum": "\theta", "p01.mean": "2"}'
  answers: {p01.mean: '2'}
  faults: {p01.sum: single backslash}
an object as an answer costs one part:
  json: '{"p01.sum": {"a": 1}, "p01.mean": "2"}'
  answers: {p01.mean: '2'}
  faults: {p01.sum: must be text}
an unknown id in JSON:
  json: '{"p1.sum": "1", "p01.mean": "2"}'
  answers: {p01.mean: '2'}
  warnings: ['nearest id is `p01.sum`']
a comma too many in JSON:
  json: '{"p01.sum": "1",}'
  answers: {}
  warnings: [Remove the comma, No answers were found]
JSON that is no object:
  json: '["1"]'
  answers: {}
  warnings: [must hold one object, No answers were found]
