// The types of what index.js exports, as far as the studio uses them.

export interface Template {
	readonly strings: TemplateStringsArray;
}
export const nothing: unique symbol;
export function html(strings: TemplateStringsArray, ...values: unknown[]): Template;
export function svg(strings: TemplateStringsArray, ...values: unknown[]): Template;
export function render(value: unknown, container: HTMLElement): void;
export function keyed(key: unknown, value: unknown): unknown;
export function live(value: unknown): unknown;
export function repeat<T>(items: Iterable<T>, key: (item: T) => unknown, draw: (item: T, index: number) => unknown): unknown;

export interface Signal<T> {
	value: T;
	peek(): T;
}
export function signal<T>(value: T): Signal<T>;
export function signal<T>(): Signal<T | undefined>;
export function computed<T>(compute: () => T): Readonly<Signal<T>>;
export function effect(run: () => void): () => void;
export function batch<T>(run: () => T): T;
export function untracked<T>(run: () => T): T;

export function diffArrays<T>(
	before: T[],
	after: T[],
	options: { maxEditLength: number },
): { value: T[]; added: boolean; removed: boolean }[] | undefined;
