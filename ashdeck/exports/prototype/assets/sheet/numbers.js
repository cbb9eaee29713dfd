// A sheet's values, written as Python writes them. A whole number is a BigInt, and a decimal a Number.

const DIGITS = 6;

// The digits, and the power of ten of the first.
function digitsOf(value, places) {
  const [mantissa, power] = Math.abs(value).toExponential(places).split("e");
  return [mantissa.replace(".", "").replace(/(.)0+$/, "$1"), Number(power)];
}

function writtenOut(digits, power) {
  if (power < 0) return ["0", "0".repeat(-power - 1) + digits];
  return [digits.slice(0, power + 1).padEnd(power + 1, "0"), digits.slice(power + 1)];
}

const withPoint = (whole, fraction) => (fraction ? `${whole}.${fraction}` : whole);
const grouped = (whole) => String(whole).replace(/\B(?=(\d{3})+$)/g, ",");

function decimalJson(value) {
  const [digits, power] = digitsOf(value);
  const sign = value < 0 ? "-" : "";
  if (power >= -4 && power < 16) {
    const [whole, fraction] = writtenOut(digits, power);
    return `${sign}${whole}.${fraction || "0"}`;
  }
  const exponent = (power < 0 ? "-" : "+") + String(Math.abs(power)).padStart(2, "0");
  return `${sign}${withPoint(digits[0], digits.slice(1))}e${exponent}`;
}

// A Map keeps its order, and takes any name as a key.
function sheetJson(value) {
  if (typeof value === "number") return decimalJson(value);
  if (Array.isArray(value)) return `[${value.map(sheetJson).join(",")}]`;
  if (!(value instanceof Map)) return jsonText(value);
  return `{${[...value].map(([key, item]) => `${JSON.stringify(key)}:${sheetJson(item)}`).join(",")}}`;
}

function significant(value, places) {
  const [digits, power] = digitsOf(value, places - 1);
  const sign = value < 0 ? "-" : "";
  if (power < -4 || power >= places) return `${sign}${withPoint(digits[0], digits.slice(1))}e${power}`;
  const [whole, fraction] = writtenOut(digits, power);
  return sign + withPoint(grouped(whole), fraction);
}

function valueWords(value) {
  if (typeof value === "bigint") return grouped(value);
  if (typeof value !== "number") return value === null ? "none" : value || "(empty)";
  const size = Math.abs(value);
  if (size < 10 ** DIGITS || size >= 1e15) return significant(value, DIGITS);
  return grouped(BigInt(size % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value))); // a half goes to the even side
}

// A change too small to show in the digits is told by its size.
function changeWords(old, now) {
  const [was, is] = [old, now].map(valueWords);
  if (was !== is || typeof now !== "number" || old === now) return `${was} → ${is}`;
  return `${is} (${now > old ? "up" : "down"} ${significant(Math.abs(now - Number(old)), 3)})`;
}
