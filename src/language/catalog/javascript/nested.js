// An integer, or a list of its like. This runs inside each context.
globalThis.NestedInteger = class NestedInteger {
  constructor(value = null) {
    this.integer = value;
    this.list = [];
  }

  isInteger() {
    return this.integer !== null;
  }

  getInteger() {
    return this.integer;
  }

  setInteger(value) {
    this.integer = value;
    this.list = [];
  }

  add(elem) {
    this.integer = null;
    this.list.push(elem);
  }

  getList() {
    return this.list;
  }
};
