package dev.sameworld.internal.recording;

import dev.sameworld.Entity;
import dev.sameworld.Player;

/**
 * An event, as the room sent it.
 *
 * @param type its place among the schema's events
 * @param to {@link Player#NONE} unless it went to one player
 * @param at {@link Entity#NONE} unless it went to those who saw an entity
 */
public record Event(int type, Object wire, Player to, Entity at) {}
