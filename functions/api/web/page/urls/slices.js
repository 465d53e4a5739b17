/** Long work in slices, between which the page answers its user. */

const SLICE_MS = 15;

/**
 * It stops early once the work is no longer wanted.
 * @template Item
 * @param {Iterable<Item>} items
 * @param {() => boolean} isWanted
 * @param {(item: Item) => void} visit
 */
export async function inSlices(items, isWanted, visit) {
  let end = performance.now() + SLICE_MS;
  for (const item of items) {
    visit(item);
    if (performance.now() < end) continue;
    await new Promise((resolve) => setTimeout(resolve));
    if (!isWanted()) return;
    end = performance.now() + SLICE_MS;
  }
}
