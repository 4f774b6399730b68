// The five stats, the calendar and the notice of death.

import { distance } from "./ground.js";
import { capitalised, element, setText } from "./panels.js";

/** For each stat: the ends of its bar, and when it is a danger. @type {Record<string, [number, number, (value: number) => boolean]>} */
const STATS = {
  health: [0, 100, (value) => value < 30],
  hunger: [0, 100, (value) => value > 80],
  thirst: [0, 100, (value) => value > 80],
  stamina: [0, 100, (value) => value < 15],
  temperature: [32, 37.5, (value) => value < 35.3],
};

/** @type {Record<string, string>} */
const DEATHS = { HUNGER: "You starved", THIRST: "You died of thirst", COLD: "You froze", WOLF: "A wolf got you" };

/** @param {import("/sameworld/index.js").Client} client */
export function showHud({ world, avatar, roundTripMs }) {
  const vitals = world.get(avatar, "Vitals");
  for (const [stat, [least, most, dangerous]] of Object.entries(STATS)) {
    const row = element(stat, HTMLElement);
    row.style.setProperty("--filled", `${Math.round((100 * Math.max(0, vitals[stat] - least)) / (most - least))}%`);
    row.classList.toggle("danger", dangerous(vitals[stat]));
    setText(`${stat}-value`, stat === "temperature" ? `${vitals[stat].toFixed(1)}°` : String(Math.ceil(vitals[stat])));
  }

  const { year, season, day, minute } = world.singleton("Calendar");
  const { sky, celsius } = world.singleton("Weather");
  const players = world.entities("Survivor").length;
  setText("clock", [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, "0")).join(":"));
  setText("date", `${capitalised(season.toLowerCase())}, day ${day}, year ${year}`);
  setText("weather", `${capitalised(sky.toLowerCase())}, ${celsius} °C`);
  setText("exposure", describeZones(world, world.get(avatar, "Position")));
  setText("status", `${players} ${players === 1 ? "player" : "players"} · ${Math.round(roundTripMs)} ms`);
  showDeath(world, avatar);
}

/** @type {(world: import("/sameworld/index.js").World, avatar: number) => void} */
function showDeath(world, avatar) {
  const dead = world.get(avatar, "Dead");
  element("death", HTMLElement).hidden = !dead;
  if (!dead) return;
  setText("cause", DEATHS[dead.cause] ?? "You died");
  setText("respawn", `You wake by water in ${Math.ceil((world.remainingMs(avatar, "Respawning") ?? 0) / 1000)} s`);
  const respawning = world.get(avatar, "Respawning");
  if (!respawning) return;
  const lost = [...respawning.lost].map(([item, count]) => `${count} ${item}`);
  setText("lost", lost.length > 0 ? `Lost: ${lost.join(", ")}` : "You had nothing to lose");
}

/** @type {(world: import("/sameworld/index.js").World, at: import("./ground.js").Point) => string} */
function describeZones(world, at) {
  let celsius = 0;
  world.each(["Position", "WeatherZone"], (_, centre, zone) => {
    if (distance(at, centre) <= zone.radius) celsius += zone.celsius;
  });
  if (celsius === 0) return "";
  return celsius < 0 ? `Frost hollow: ${-celsius}° colder` : `Sun trap: ${celsius}° warmer`;
}
