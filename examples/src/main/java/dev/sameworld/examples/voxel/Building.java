package dev.sameworld.examples.voxel;

import dev.sameworld.Entity;
import dev.sameworld.Place;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.examples.voxel.Voxel.Build;
import dev.sameworld.examples.voxel.Voxel.Dig;
import dev.sameworld.examples.voxel.Voxel.Person;

/** Digging and building. Both are predicted, and the page's twins.js does the same. */
final class Building {
    /** From the feet, so it is longer than the reach that the page measures from the eyes. */
    private static final double REACH = 9;

    private Building() {}

    static void dig(Tx tx, Player player, Dig dig) {
        requireReach(tx, player, dig.x(), dig.y(), dig.z());
        tx.require(Block.at(tx, dig.x(), dig.y(), dig.z()).solid(), "there is nothing to dig");
        tx.setCell(Voxel.LAND, dig.x(), dig.y(), dig.z(), Block.AIR.cell());
    }

    static void build(Tx tx, Player player, Build build) {
        Place middle = requireReach(tx, player, build.x(), build.y(), build.z());
        tx.require(build.block().solid(), "you cannot build with that");
        tx.require(!Block.at(tx, build.x(), build.y(), build.z()).solid(), "there is a block there already");
        for (Entity person : tx.near(middle, 3, Person.class)) {
            tx.require(!Life.touches(tx.place(person), middle, 0.5), "someone is in the way");
        }
        tx.setCell(Voxel.LAND, build.x(), build.y(), build.z(), build.block().cell());
    }

    private static Place requireReach(Tx tx, Player player, int x, int y, int z) {
        Place middle = Place.of(x + 0.5, y + 0.5, z + 0.5);
        tx.requireInReach(Life.requireAlive(tx, player), middle, REACH);
        return middle;
    }
}
