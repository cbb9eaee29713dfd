// Exact arithmetic, and numbers written as `core/wording.py` and `studies/mean_scores.py` write them.

const [TINY, WRITTEN_OUT] = [1e-6, 1e15];

class Fraction {
  constructor(top, bottom = 1n) {
    [this.top, this.bottom] = [top, bottom];
  }

  static power(base, exponent) {
    const size = base ** BigInt(Math.abs(exponent));
    return exponent < 0 ? new Fraction(1n, size) : new Fraction(size);
  }

  // The number as it is written: 0.1 is one tenth.
  static written(value) {
    const [digits, exponent] = value.toExponential().split("e");
    const decimals = digits.split(".")[1]?.length ?? 0;
    return new Fraction(BigInt(digits.replace(".", ""))).times(Fraction.power(10n, exponent - decimals));
  }

  // The number as the float holds it.
  static held(value) {
    let halvings = 0n;
    for (; !Number.isInteger(value); value *= 256) halvings += 8n;
    return new Fraction(BigInt(value), 1n << halvings);
  }

  times(other) {
    return new Fraction(this.top * other.top, this.bottom * other.bottom);
  }

  // `other` is above 0.
  over(other) {
    return new Fraction(this.top * other.bottom, this.bottom * other.top);
  }

  minus(other) {
    return new Fraction(this.top * other.bottom - other.top * this.bottom, this.bottom * other.bottom);
  }

  get size() {
    return new Fraction(this.top < 0n ? -this.top : this.top, this.bottom);
  }

  get isWhole() {
    return this.top % this.bottom === 0n;
  }

  get floor() {
    return this.top / this.bottom - BigInt(this.top < 0n && !this.isWhole);
  }

  // A half goes to the even side, as in Python.
  get rounded() {
    const { floor } = this;
    const twice = 2n * (this.top - floor * this.bottom);
    return floor + BigInt(twice > this.bottom || (twice === this.bottom && floor % 2n !== 0n));
  }

  // Of the largest power of ten that is at most this, which is above 0.
  get magnitude() {
    const guess = String(this.top).length - String(this.bottom).length;
    return guess - (this.minus(Fraction.power(10n, guess)).top < 0n);
  }

  get bits() {
    return this.size.top.toString(2).length - this.bottom.toString(2).length;
  }

  get float() {
    const shift = 64 - this.bits;
    const scaled = this.size.times(Fraction.power(2n, shift));
    const size = Number(scaled.floor | BigInt(!scaled.isWhole)) * 2 ** -(shift >> 1) * 2 ** ((shift >> 1) - shift);
    return Math.min(size, Number.MAX_VALUE) * (this.top < 0n ? -1 : 1);
  }

  // Even of a value that no float can hold.
  get root() {
    const halves = this.bits >> 1;
    const root = Math.sqrt(this.over(Fraction.power(4n, halves)).float);
    return Fraction.held(root).times(Fraction.power(2n, halves)).float;
  }
}

const grouped = (text) => text.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
const scaledUp = (value, digits) => Fraction.held(value).times(Fraction.power(10n, digits)).rounded;
const roundTo = (value, digits) => new Fraction(scaledUp(value, digits)).over(Fraction.power(10n, digits)).float;

function fixed(value, digits) {
  const text = String(scaledUp(Math.abs(value), digits)).padStart(digits + 1, "0");
  return (value < 0 ? "-" : "") + (digits ? `${text.slice(0, -digits)}.${text.slice(-digits)}` : text);
}

function significant(value, digits) {
  if (!value) return "0";
  const trimmed = (text) => (text.includes(".") ? text.replace(/\.?0*$/, "") : text);
  let exponent = Fraction.held(value).size.magnitude;
  let figures = String(scaledUp(Math.abs(value), digits - 1 - exponent));
  if (figures.length > digits) [exponent, figures] = [exponent + 1, figures.slice(0, -1)];
  if (exponent >= -4 && exponent < digits) return grouped(trimmed(fixed(value, digits - 1 - exponent)));
  return `${value < 0 ? "-" : ""}${trimmed(`${figures[0]}.${figures.slice(1)}`)}e${exponent}`;
}

function number(value) {
  return Number.isInteger(value) && Math.abs(value) < WRITTEN_OUT ? grouped(String(value)) : significant(value, 10);
}

function percent(share, digits = 1) {
  while (digits < 4 && share > 0 && share < 1 && [0, 100].includes(roundTo(100 * share, digits))) digits++;
  return `${fixed(100 * share, digits)}%`;
}

const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);
const andList = (parts) => [parts.slice(0, -1).join(", "), parts.at(-1)].filter(Boolean).join(" and ");

// `value`, to as many digits as an estimate with this margin of error can bear.
function meanText(estimate, margin, value) {
  const size = Math.max(Math.abs(estimate), Math.abs(value));
  const finest = Math.max(margin || size / 1e4, size / 1e7);
  let digits = 1 - Math.floor(Math.log10(finest || 1));
  const isLong = Math.log10(Math.abs(estimate) || finest || 1) + digits >= 4;
  digits -= isLong && digits > 2 && finest === margin;
  const isInFull = TINY < size && size < WRITTEN_OUT;
  if (isInFull) digits = Math.max(digits, 0);
  const near = roundTo(value, digits);
  return (isInFull && margin ? grouped(fixed(near, digits)) : number(near)).replace(/^-/, "−");
}
