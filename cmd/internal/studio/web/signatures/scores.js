/** @typedef {{score: number, decision: "genuine" | "forgery" | "unknown", reason?: string}} Result */

export const TONES = { genuine: "good", unknown: "warn", forgery: "bad" };

/** @param {number} score */
export const signed = (score) => `${score < 0 ? "−" : "+"}${Math.abs(score).toFixed(1)}`;
