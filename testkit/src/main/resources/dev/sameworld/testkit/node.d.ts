// The little of Node that the checks use. Its full types would let the browser's code use them too.

declare module "node:fs" {
  export function readFileSync(path: URL): Uint8Array;
  export function writeSync(descriptor: number, text: string): number;
}

declare module "node:module" {
  export function register(specifier: string, parent: string): void;
}

declare module "node:process" {
  const process: { argv: string[]; exit(status: number): never };
  export default process;
}
