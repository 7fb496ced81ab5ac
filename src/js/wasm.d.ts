// What Emscripten writes as wasm.js.
export interface Runtime {
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  addFunction(callback: (...values: number[]) => number, signature: string): number;
  removeFunction(index: number): void;
  [exported: `_${string}`]: (...values: (number | bigint)[]) => number;
}

export default function instantiate(hooks: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
}): Promise<Runtime>;
