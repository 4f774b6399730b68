package dev.sameworld.internal.view;

import dev.sameworld.Entity;
import dev.sameworld.Place;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the entities that may have entered or left one view, without looking at the rest. */
final class Sight {
    /** Walking past still entities can wait a few sends, and players take turns. */
    private static final int SENDS_BETWEEN_SEARCHES = 4;

    private final Publisher publisher;
    private final Eye eye;
    private final Contents contents;
    private final double longestSight;
    private long turn;
    private boolean refocused = true;
    private Entity avatar = Entity.NONE;
    private @Nullable Place searchedFrom;
    private long searchedTick;
    private boolean strayed;

    Sight(Publisher publisher, Eye eye, Contents contents) {
        this.publisher = publisher;
        this.eye = eye;
        this.contents = contents;
        this.longestSight = publisher.world.components().longestSight();
        this.turn = eye.player().id();
    }

    void followViewpoint() {
        refocused |= eye.follow();
    }

    void refresh() {
        Edition edition = publisher.edition();
        turn++;
        followViewpoint();
        if (refocused) {
            refocused = false;
            searchAround();
            publisher.forEachSeenEverywhere(this::reconsider);
            publisher.forEachThatFollowsAClient(this::reconsiderIfNeeded);
            if (Double.isInfinite(eye.range())) {
                publisher.forEachLimitedOnlyByRange(this::reconsider);
            }
        } else if (longestSight == 0 && Double.isInfinite(eye.range())) {
            edition.reshaped.forEach(this::reconsider);
            searchedTick = edition.tick;
        } else {
            edition.farReaching.forEach(this::reconsider);
            edition.followingClients.forEach(this::reconsiderIfNeeded);
            followMovement(edition);
        }
        if (!eye.avatar().equals(avatar)) {
            avatar = eye.avatar();
            reconsider(avatar.id());
        }
    }

    private void followMovement(Edition edition) {
        Place place = eye.place();
        strayed |= !Objects.equals(place, searchedFrom);
        if (!strayed) {
            searchedTick = edition.tick;
        } else if (place == null
                || searchedFrom == null
                || turn % SENDS_BETWEEN_SEARCHES == 0
                || place.distanceTo(searchedFrom) > reach() * (Eye.HYSTERESIS - 1)) {
            searchAround();
            return;
        }
        contents.among(edition.touched, entity -> entity.touched).forEach(entry -> reconsider(entry.entity));
        if (place != null && !edition.touched.isEmpty()) {
            edition.forEachTouchedNear(place, reach(), this::reconsider);
        }
    }

    private void searchAround() {
        searchedFrom = eye.place();
        strayed = false;
        searchedTick = publisher.edition().tick;
        contents.all().forEach(entry -> reconsider(entry.entity));
        if (searchedFrom != null && reach() > 0) {
            publisher.world.cells().forEachCandidate(searchedFrom, reach(), this::reconsider);
        }
    }

    /** How far away an entity can be and still need a search by distance to find it. */
    private double reach() {
        double range = eye.range();
        return Double.isFinite(range) && publisher.anyLimitedOnlyByRange() ? range : Math.min(range, longestSight);
    }

    private void reconsider(long id) {
        Published entity = publisher.find(id);
        if (entity != null) {
            reconsider(entity);
        }
    }

    private void reconsiderIfNeeded(Published entity) {
        if (eye.needs(entity)) {
            reconsider(entity);
        }
    }

    private void reconsider(Published entity) {
        Entry entry = contents.find(entity.id);
        boolean seenAlready = entry != null && !entry.wanted.isEmpty() && !entry.outOfSight;
        contents.want(entity, entry, eye.sees(entity, seenAlready));
        boolean needed = eye.needs(entity);
        Entry kept = needed ? contents.find(entity.id) : entry;
        if (kept != null && !entity.gone()) {
            kept.outOfSight = needed && !eye.inSight(entity, seenAlready);
        }
    }

    boolean owes(long tick) {
        return searchedTick < tick;
    }
}
