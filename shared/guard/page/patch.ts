// biome-ignore lint/suspicious/noExplicitAny: stands for any platform method, overloads included.
type Method = (...args: any[]) => any;

/** Replaces a method, where this kind of global has it. The replacement gets the original, bound to the receiver. */
export function patch<Owner extends object, Name extends keyof Owner>(
  owner: Owner | undefined,
  name: Name,
  replacement: (original: Method, self: Owner, ...args: Parameters<Extract<Owner[Name], Method>>) => unknown,
): void {
  const original = owner?.[name];
  if (!owner || typeof original !== 'function') return;
  // A proxy keeps the method's name and native look, which libraries check before they polyfill.
  owner[name] = new Proxy(original, {
    apply: (target, self, args): unknown =>
      replacement((...given) => Reflect.apply(target, self, given), self, ...(args as never)),
  });
}

/** Changes what a getter gives. */
export function patchGetter<Owner extends object>(owner: Owner, name: string, change: (value: string) => string): void {
  const descriptor = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, {
    ...descriptor,
    get(): string {
      return change(descriptor?.get?.call(this));
    },
  });
}

/** The prototype of a platform class that only some globals have, or that TypeScript does not know. */
export function prototypeOf<Instance = Record<string, Method>>(name: string): NoInfer<Instance> | undefined {
  return Reflect.get(globalThis, name)?.prototype;
}

export function refuse(): Promise<never> {
  return Promise.reject(new DOMException('Not available while Rote rehearses.', 'NotAllowedError'));
}
