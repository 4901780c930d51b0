// The digits of numbers, as print.c declares them.

/** @type {(conversion: string, precision: number, size: number) => string} */
function printMagnitude(conversion, precision, size) {
  if (!isFinite(size)) return size ? "inf" : "nan";
  if (conversion === "f") return size.toFixed(precision);
  if (conversion === "e") return size.toExponential(precision).replace(/[+-](?=\d$)/, "$&0");
  const decimals = Math.max(precision - 1, 0);
  const exponent = +size.toExponential(decimals).split("e")[1];
  const plain = exponent >= -4 && exponent <= decimals;
  const text = plain ? size.toFixed(decimals - exponent) : printMagnitude("e", decimals, size);
  return text.replace(/(\.\d*[1-9]|\.)0*(?=e|$)/, (_, kept) => (kept === "." ? "" : kept));
}

/** @type {Library} */
const printLibrary = {
  $printMagnitude: printMagnitude,

  tli_js_print_integer: (out, size, code, precision, low, high) => {
    const conversion = String.fromCharCode(code);
    const value = (BigInt(conversion === "d" ? high : high >>> 0) << 32n) | BigInt(low >>> 0);
    const digits = value.toString("xXp".includes(conversion) ? 16 : conversion === "o" ? 8 : 10);
    const padded = digits.replace(/\w+/, (bare) => bare.padStart(precision, "0"));
    stringToUTF8(conversion === "X" ? padded.toUpperCase() : padded, out, size);
  },

  tli_js_print_real__deps: ["$printMagnitude"],
  tli_js_print_real: (out, size, code, precision, value) => {
    const places = precision < 0 ? 6 : Math.min(precision, 90);
    const digits = printMagnitude(String.fromCharCode(code), places, Math.abs(value));
    stringToUTF8((value < 0 ? "-" : "") + digits, out, size);
  },
};
autoAddDeps(printLibrary, "$stringToUTF8");
addToLibrary(printLibrary);
