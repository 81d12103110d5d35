var add = function (a, b) {
  return a + b;
};
