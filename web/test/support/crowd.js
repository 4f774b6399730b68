// A program that shows a client as many entities as its argument says, and then one more.

import { Writer } from "../../src/writer.js";
import { joined } from "./link.js";

const ENTITY = 7;
const count = Number(process.argv[2]);
const { link, client } = await joined({});

function show(first, end) {
  const message = new Writer();
  for (let id = first; id < end; id++) message.byte(ENTITY).uint(id).uint(0);
  link.session.receive(message.finish());
}

for (let shown = 0; shown < count; shown += 10_000) show(2 + shown, 2 + Math.min(count, shown + 10_000));
const seen = client.replica.entities().length;
show(2 + count, 3 + count);
console.log(JSON.stringify({ seen, withOneMore: client.disconnection?.reason }));
