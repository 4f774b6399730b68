// A real nginx, with the configuration that the manual gives.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { CHECKOUT, eventually, program } from "./programs.js";

const MANUAL = readFileSync(join(CHECKOUT, "docs/internet.md"), "utf8");

/** Writes a certificate for 127.0.0.1 and its key, under certbot's names. */
export function makeCertificate(folder) {
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", `${request} -keyout privkey.pem -out fullchain.pem`.split(" "), {
    cwd: folder,
    stdio: "pipe",
  });
}

export class Nginx {
  #folder;
  #port;
  #running;

  /** The folder has a certificate. Each site is `{ port, prefix, gamePort, contentPort }`. */
  constructor(folder, sites) {
    if (!process.env.NGINX) throw new Error("set NGINX to the path of nginx, or run scripts/test");
    this.#folder = folder;
    this.#port = sites[0].port;
    const servers = sites.map(({ port, prefix, gamePort, contentPort = gamePort }) =>
      MANUAL.match(/```nginx\n(.*?)```/s)[1]
        .replace("listen 443", `listen 127.0.0.1:${port}`)
        .replaceAll("/etc/letsencrypt/live/example.com", folder)
        .replaceAll("/games/", prefix)
        .replace(":7470/", `:${gamePort}/`)
        .replace(":7471/", `:${contentPort}/`),
    );
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
    writeFileSync(
      join(folder, "nginx.conf"),
      `${process.getuid() === 0 ? "user root;" : ""}
      daemon off; pid nginx.pid; error_log stderr; worker_shutdown_timeout 100ms; events {}
      http { access_log off; ${temporary.join(" ")}\n${servers.join("")} }`,
    );
  }

  async start() {
    // In a group of its own, so that a kill can take its worker too.
    const args = ["-p", this.#folder, "-c", "nginx.conf", "-e", "stderr"];
    this.#running = program(process.env.NGINX, args, { detached: true });
    await eventually(async () => {
      const socket = connect(this.#port, "127.0.0.1");
      await once(socket, "connect").catch((cause) =>
        Promise.reject(new Error(this.#running.err.join("\n"), { cause })),
      );
      socket.destroy();
    });
    return this;
  }

  quit() {
    this.#running.child.kill("SIGQUIT");
    return this.#running.exited;
  }

  kill() {
    const { child, exited } = this.#running;
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
    return exited;
  }
}
