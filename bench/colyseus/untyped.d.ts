// The type check runs where neither Colyseus nor Node's types are installed.

declare module "@colyseus/core";
declare module "@colyseus/schema";
declare module "@colyseus/sdk";
declare module "@colyseus/ws-transport";
declare module "node:process";
declare module "node:readline";
