/** Files that are not UTF-8. Crawlers match bytes, so converting one is an edit, and takes its owner's word. */

import { listed } from "../../shared/dom.js";
import { linesOf } from "./file-text.js";

/**
 * Null unless all of it is UTF-8.
 * @param {Uint8Array} bytes
 */
function utf8(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return null;
  }
}

/** @param {string} octets one character for each byte */
export function bytesOf(octets) {
  return Uint8Array.from(octets, (character) => character.charCodeAt(0));
}

/**
 * It has a byte-order mark, or starts with two characters of ASCII.
 * @param {Uint8Array} bytes
 */
function isUtf16([first, second, third, fourth]) {
  const areAscii = !first !== !second && !first === !third && !second === !fourth;
  return second !== undefined && (areAscii || first * second === 0xff * 0xfe);
}

/**
 * A robots.txt with a stray zero in it is still text.
 * @param {Uint8Array} bytes
 */
export function isBinary(bytes) {
  return bytes.includes(0) && !isUtf16(bytes) && !/^\s*user-agent\s*:/im.test(utf8(bytes) ?? "");
}

/**
 * With `foreign`, the text is what a conversion would give, and `asRead` is a text that crawlers read as they
 * do the bytes.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {{text: string, foreign?: Foreign}}
 */
export function decoded(bytes) {
  const [first] = bytes;
  const text = isUtf16(bytes) ? null : utf8(bytes);
  if (text !== null) return { text };
  const octets = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  const asRead = octets
    .replace(/^\xef\xbb\xbf/, "\ufeff")
    .replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  if (isUtf16(bytes)) {
    const why = "It is UTF-16, in which crawlers find no rule. As UTF-8, its rules take effect.";
    const encoding = first === 0 || first === 0xfe ? "utf-16be" : "utf-16le";
    return {
      text: new TextDecoder(encoding).decode(bytes),
      foreign: { bytes, asRead, why, encoding: "UTF-16" },
    };
  }
  const lines = linesOf(octets);
  const rules = lines.flatMap((line, index) =>
    utf8(bytesOf(line.split("#")[0])) === null ? [String(index + 1)] : [],
  );
  const why = rules.length
    ? `It is not UTF-8 on line${rules.length > 1 ? "s" : ""} ${listed(rules)}. Crawlers match such a path byte for byte, so converting changes what it matches.`
    : "Some comments are not UTF-8. Converting them changes nothing for crawlers.";
  const western = new TextDecoder("windows-1252");
  return {
    text: lines
      .map(bytesOf)
      .map((line) => utf8(line) ?? western.decode(line))
      .join(""),
    foreign: { bytes, asRead, why, encoding: "Windows-1252" },
  };
}
