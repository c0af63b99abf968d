accuracy:
  key: '0.7'
batch:
  key: '14'
best:
  key: 5/6
count:
  key: '2100'
f1:
  key: 2/3
map:
  key: (14, 14)
recall:
  key: '0.75'
