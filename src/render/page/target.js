// Targets as people type them. It reads what value/parse.rs reads, and a test holds the two together.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

// In lowest terms, with the spelling that records have.
function fraction(p, q) {
  const gcd = (a, b) => (b ? gcd(b, a % b) : a);
  const divisor = gcd(BigInt(p), BigInt(q));
  [p, q] = [BigInt(p) / divisor, BigInt(q) / divisor];
  return { p, q, text: q === 1n ? `${p}` : `${p}/${q}` };
}

// Throws a RangeError that says why, if the text is no target.
function readTarget(typed) {
  const refuse = (why = "write 22/3, 22 3, 7 1/3, 7.5 or 8") => {
    throw new RangeError(why);
  };
  const tooLong = () => refuse("it has too many digits");
  const isDigits = (word) => /^\d+$/.test(word);
  const number = (word) => {
    const [, whole, decimals = "", exponent = 0] = /^\+?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(word) ?? refuse();
    const kept = decimals.replace(/0+$/, "");
    const [digits, shift] = [BigInt(`0${whole}${kept}`), exponent - kept.length];
    if (Math.abs(shift) > 38) tooLong();
    return shift < 0 ? fraction(digits, 10n ** BigInt(-shift)) : fraction(digits * 10n ** BigInt(shift), 1);
  };
  const quotient = (above, below) => {
    const [a, b] = [number(above), number(below)];
    return b.p ? fraction(a.p * b.q, a.q * b.p) : refuse("its denominator is zero");
  };
  const text = typed.trim();
  if (/^\d+,\d+$/.test(text)) refuse("a comma could mark a decimal, the pair P,Q, or thousands; write it like 7.5, 7/5 or 1000");
  const words = text.replace(/[\/⁄∕]/g, " / ").replaceAll(", ", " ").replaceAll('","', " ").split(/[\s"“”;]+/).filter(Boolean);
  if (words.some((word) => /^[-−]\.?\d/.test(word))) refuse("a return time cannot be negative");
  const isPadded = (word, index) => /^0..$/.test(word) && isDigits(words[index - 1]);
  if (words.some(isPadded) || /\d[\u00a0\u2009\u202f]\d{3}(?!\d)/.test(text)) refuse("write it with no space between thousands");
  const mixed = (whole, p, q) => {
    const part = quotient(p, q);
    return part.p < part.q ? fraction(BigInt(whole) * part.q + part.p, part.q) : refuse("the fraction of a mixed number is below 1");
  };
  const [first, second, third, fourth] = words;
  const target =
    words.length === 1 ? number(first)
    : words.length === 2 && words.every((word) => number(word).q === 1n) ? quotient(first, second)
    : words.length === 3 && second === "/" ? quotient(first, third)
    : words.length === 4 && third === "/" && [first, second, fourth].every(isDigits) ? mixed(first, second, fourth)
    : refuse();
  return target.p > 10n ** 17n || target.q > 10n ** 17n ? tooLong() : target;
}

// Why 2E/d alone rules a target out, if it does.
function whyImpossible({ p, q }) {
  if (p === 0n) return null;
  if (p < 2n * q) return "It is below 2, and a return takes at least two moves.";
  const step = p % 2n ? 2n * q : q;
  const degree = data.degrees.find((degree) => BigInt(degree) % step === 0n);
  if (!degree) return `It needs a start whose number of moves is a multiple of ${step}, and no board here has one.`;
  const edges = (p * BigInt(degree)) / (2n * q);
  return edges > data.edges ? `It needs at least ${edges} edges, and no board here has more than ${data.edges}.` : null;
}
