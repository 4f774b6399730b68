package dev.sameworld.bench.commands;

/**
 * Who sends commands.
 *
 * @param pending how many commands each player keeps waiting for results
 * @param pauses whether a player waits up to a tick before the next command, so that it comes at any point of one
 */
record Load(String name, int rooms, int playersPerRoom, int pending, boolean pauses) {
    String room(int index) {
        return name + "-" + index;
    }
}
