/** The library itself, in a worker, as a stand-in for the API. It gets one request at a time. */

/** A download that goes on is no silence, and no job within the library's limits takes this long. */
const LONGEST_SILENCE_MS = 120_000;
const FOLDER = new URL(".", import.meta.url);

/** @typedef {{request: PythonRequest, resolve: (response: Response) => void}} Job */

export class Python {
  /** Only for routes to resolve against. Nothing is sent there. */
  base = FOLDER;
  /** Hears how much of the download is done, up to 1, and then null. @type {(part: number | null) => void} */
  onProgress = () => {};
  /** @type {Worker | null} */
  #worker = null;
  #isReady = false;
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Job | undefined} */
  #running;
  #timer = 0;

  /** @type {Api["send"]} */
  send = async (url, options) => {
    const sent = new Request(url, options);
    const request = {
      route: `${sent.method} /${url.pathname.slice(FOLDER.pathname.length)}`,
      query: url.search.slice(1),
      type: sent.headers.get("Content-Type") ?? "",
      body: new Uint8Array(await sent.arrayBuffer()),
    };
    return new Promise((resolve) => {
      this.#waiting.push({ request, resolve });
      this.start();
      if (this.#isReady && !this.#running) this.#next();
    });
  };

  start() {
    if (this.#worker) return;
    try {
      this.#worker = new Worker(new URL("worker.js", FOLDER), { type: "module" });
    } catch {
      return this.#fail("This browser, or the host's Content-Security-Policy, does not allow a worker.");
    }
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () =>
      this.#fail("Its files did not load. Check your connection, or reload the page.");
    this.#hear({ loaded: 0 });
  }

  /** @param {PythonNews} news */
  #hear(news) {
    this.#watch();
    if ("failure" in news) return this.#fail(news.failure);
    if ("loaded" in news) return this.onProgress(news.loaded);
    if ("status" in news) this.#running?.resolve(new Response(news.text, { status: news.status }));
    this.#isReady = true;
    this.onProgress(null);
    this.#next();
  }

  /** The newest goes first, since each edit outdates the requests before it. */
  #next() {
    this.#running = this.#waiting.pop();
    if (!this.#running) return clearTimeout(this.#timer);
    this.#watch();
    this.#worker?.postMessage(this.#running.request);
  }

  #watch() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#fail("It did not answer for two minutes."), LONGEST_SILENCE_MS);
  }

  /**
   * The next request starts a new worker.
   * @param {string} detail
   */
  #fail(detail) {
    const jobs = [this.#running, ...this.#waiting];
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    [this.#worker, this.#isReady, this.#running, this.#waiting] = [null, false, undefined, []];
    this.onProgress(null);
    for (const job of jobs) job?.resolve(Response.json({ code: "python-failed", detail }, { status: 503 }));
  }
}
