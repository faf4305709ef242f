// Targets as people type them. It reads what value/parse.rs reads, and a test holds the two together.

/** @typedef {{ p: bigint, q: bigint, text: string }} Fraction */

/** @type {(a: bigint, b: bigint) => bigint} */
const gcd = (a, b) => (b ? gcd(b, a % b) : a);

/**
 * In lowest terms, with the spelling that records have.
 * @param {bigint} above
 * @param {bigint} below
 * @returns {Fraction}
 */
export function fraction(above, below) {
  const [p, q] = [above / gcd(above, below), below / gcd(above, below)];
  return { p, q, text: q === 1n ? `${p}` : `${p}/${q}` };
}

/** @returns {never} */
function refuse(why = "write 22/3, 22 3, 7 1/3, 7.5 or 8") {
  throw new RangeError(why);
}

/** @param {string} word */
function readNumber(word) {
  const [, whole, decimals = "", exponent = 0] = /^\+?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(word) ?? refuse();
  const kept = decimals.replace(/0+$/, "");
  const [digits, shift] = [BigInt(`0${whole}${kept}`), Number(exponent) - kept.length];
  if (Math.abs(shift) > 38) refuse("it has too many digits");
  return shift < 0 ? fraction(digits, 10n ** BigInt(-shift)) : fraction(digits * 10n ** BigInt(shift), 1n);
}

/**
 * @param {string} above
 * @param {string} below
 */
function readQuotient(above, below) {
  const [a, b] = [readNumber(above), readNumber(below)];
  return b.p ? fraction(a.p * b.q, a.q * b.p) : refuse("its denominator is zero");
}

/** @param {string} word */
function isDigits(word) {
  return /^\d+$/.test(word);
}

/** @param {string[]} words */
function readWords(words) {
  const [first, second, third, fourth] = words;
  if (words.length === 1) return readNumber(first);
  if (words.length === 2 && words.every((word) => readNumber(word).q === 1n)) return readQuotient(first, second);
  if (words.length === 3 && second === "/") return readQuotient(first, third);
  if (words.length !== 4 || third !== "/" || ![first, second, fourth].every(isDigits)) refuse();
  const { p, q } = readQuotient(second, fourth);
  return p < q ? fraction(BigInt(first) * q + p, q) : refuse("the fraction of a mixed number is below 1");
}

/**
 * Throws a RangeError that says why, if the text is no target.
 * @param {string} typed
 */
export function readTarget(typed) {
  const text = typed.trim();
  if (/^\d+,\d+$/.test(text)) refuse("a comma could mark a decimal, the pair P,Q, or thousands; write it like 7.5, 7/5 or 1000");
  const spaced = text.replace(/[/⁄∕]/g, " / ").replaceAll(", ", " ").replaceAll('","', " ");
  const words = spaced.split(/[\s"“”;]+/).filter(Boolean);
  if (words.some((word) => /^[-−]\.?\d/.test(word))) refuse("a return time cannot be negative");
  const isPadded = words.some((word, index) => /^0..$/.test(word) && isDigits(words[index - 1]));
  if (isPadded || /\d[\u00a0\u2009\u202f]\d{3}(?!\d)/.test(text)) refuse("write it with no space between thousands");
  const target = readWords(words);
  return target.p > 10n ** 17n || target.q > 10n ** 17n ? refuse("it has too many digits") : target;
}
