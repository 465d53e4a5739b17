/** A list of URLs, as people have it. A test holds this folder to the library's answers. */

import { clip } from "../../shared/dom.js";
import { ListFault, urlFault } from "./cells.js";
import { pagesIn } from "./sitemaps.js";
import { columnOf } from "./tables.js";

/** The sitemap protocol's limit, after decompression. */
export const MAX_LIST_MIB = 50;

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} name
 */
export async function listText(bytes, name) {
  const data = bytes[0] === 0x1f && bytes[1] === 0x8b ? await inflated(bytes, name) : bytes;
  const start = String.fromCharCode(...data.subarray(0, 4));
  if (["PK\x03\x04", "\xd0\xcf\x11\xe0"].includes(start))
    throw new ListFault(`${name} is a workbook or a zip archive. Save the sheet as CSV UTF-8.`);
  if (/^(?:\xff\xfe|\xfe\xff)/.test(start) || start.includes("\0"))
    throw new ListFault(`${name} is UTF-16. Save it as UTF-8.`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(data);
  } catch {
    throw new ListFault(`${name} is not UTF-8 text. Save it as UTF-8.`);
  }
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} name
 */
async function inflated(bytes, name) {
  let size = 0;
  const limit = new TransformStream({
    transform(piece, out) {
      size += piece.length;
      if (size > MAX_LIST_MIB * 2 ** 20) out.error();
      else out.enqueue(piece);
    },
  });
  try {
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit);
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    throw new ListFault(
      size > MAX_LIST_MIB * 2 ** 20
        ? `${name} unpacks to over 50 MiB, which is the limit for a sitemap.`
        : `${name} is a broken gzip file.`,
    );
  }
}

/**
 * @param {string} text a list, a CSV or TSV export, a sitemap or a feed
 * @param {string} name
 * @param {string} column
 * @returns {Generator<string>}
 */
export function* urlsIn(text, name, column) {
  const isXml = text.trimStart().startsWith("<");
  let count = 0;
  for (const entry of isXml ? pagesIn(text, name) : columnOf(text.replace(/\r\n?/g, "\n"), name, column)) {
    count++;
    const [place, url] =
      typeof entry === "string" ? [`entry ${count}`, entry] : [`line ${entry.line}`, entry.url];
    const fault = urlFault(url);
    if (fault) throw new ListFault(`${name}, ${place}: “${clip(url, 120)}” ${fault}`);
    yield url;
  }
  if (!count) throw new ListFault(`${name} holds no URL.`);
}
