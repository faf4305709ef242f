// One call at a time in a worker. A call cannot be interrupted without shared memory, which a plain file server does not allow. So
// it is stopped by ending the worker, and all that it has found is in the news that it posted.

/** A call that is no longer wanted may take so long to end, which is quicker than starting another worker. */
const GRACE_MS = 50;
/** Until then, the page waits for the outcome and does not flicker. */
const PATIENCE_MS = 150;
const MOST_KEPT = 50;

/**
 * @template Outcome
 * @typedef {{ key: string, news: import("./library.js").News, isSlow: boolean, outcome?: Outcome, fault?: string }} Job
 */

/** @template Outcome */
export class Background {
  /** @type {Job<Outcome> | undefined} */
  #wanted;
  /** @type {Job<Outcome> | undefined} */
  #running;
  /** @type {Map<string, Job<Outcome>>} */
  #finished = new Map();
  /** @type {Worker | undefined} */
  #worker;
  #isFrameDue = false;
  #waitingSince = 0;
  #module;
  #onChange;

  /**
   * @param {WebAssembly.Module} module
   * @param {() => void} onChange
   */
  constructor(module, onChange) {
    this.#module = module;
    this.#onChange = onChange;
  }

  /**
   * How far this call is. It is begun if need be, and any other is given up.
   * @param {object} call
   */
  follow(call) {
    const key = JSON.stringify(call);
    if (this.#wanted?.key === key) return this.#wanted;
    const job = this.#finished.get(key) ?? { key, news: {}, isSlow: false };
    // A visitor who types on has been waiting since the first call that is still unanswered.
    if (!this.#wanted || this.#wanted.outcome || this.#wanted.fault) this.#waitingSince = performance.now();
    this.#want(job);
    setTimeout(
      () => {
        job.isSlow = true;
        if (job === this.#wanted && !job.outcome && !job.fault) this.#onChange();
      },
      this.#waitingSince + PATIENCE_MS - performance.now(),
    );
    return job;
  }

  rest() {
    if (this.#wanted) this.#want(undefined);
  }

  /** @param {Job<Outcome> | undefined} job */
  #want(job) {
    this.#wanted = job;
    const running = this.#running;
    if (!running) return this.#begin();
    setTimeout(() => {
      if (this.#running !== running) return;
      this.#discardWorker();
      this.#begin();
    }, GRACE_MS);
  }

  #discardWorker() {
    this.#worker?.terminate();
    this.#worker = this.#running = undefined;
  }

  #begin() {
    const job = this.#wanted;
    if (!this.#worker) {
      const worker = (this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
      worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(JSON.parse(data));
      worker.onerror = () => worker === this.#worker && this.#hear({ fault: "the browser could not start the search" });
      worker.postMessage(this.#module);
    }
    if (!job || job.outcome || job.fault) return;
    this.#running = job;
    this.#worker.postMessage(JSON.parse(job.key));
  }

  /** @param {Partial<Job<Outcome>>} message */
  #hear({ news, outcome, fault }) {
    const job = this.#running;
    // After a fault, the library's memory may be in any state.
    if (fault) this.#discardWorker();
    if (!job) return;
    if (news) {
      Object.assign(job.news, news);
      return this.#changeSoon();
    }
    Object.assign(job, { outcome, fault });
    this.#running = undefined;
    if (outcome) this.#finished.set(job.key, job);
    for (const key of [...this.#finished.keys()].slice(0, -MOST_KEPT)) this.#finished.delete(key);
    if (job === this.#wanted) this.#onChange();
    else this.#begin();
  }

  #changeSoon() {
    if (this.#isFrameDue || !this.#running?.isSlow) return;
    this.#isFrameDue = true;
    requestAnimationFrame(() => {
      this.#isFrameDue = false;
      this.#onChange();
    });
  }
}
