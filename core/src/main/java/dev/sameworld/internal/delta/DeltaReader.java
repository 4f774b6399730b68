package dev.sameworld.internal.delta;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.RangeDecoder;
import dev.sameworld.internal.wire.Section;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads one connection's DELTAS sections. */
public final class DeltaReader {
    /** The client's view as it was before the update. */
    public interface View {
        int size();

        long idAt(int place);

        boolean has(long id, int component);

        /** The residuals are the leaves', from the first on. It reads whatever deltas they call for. */
        void change(long id, int component, long[] residuals, int first, BitReader deltas);
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Changes(int component, int leaves, long[] ids, long[] residuals) {}

    private final List<Schema.Component> components;
    private final View view;
    private final DeltaStream[] streams = {new DeltaStream(), new DeltaStream()};
    private int nextStream;

    public DeltaReader(Schema schema, View view) {
        this.components = schema.components();
        this.view = view;
    }

    public void startUpdate() {
        nextStream = 0;
    }

    /** The reader has read the section's first bit. */
    public void read(BitReader bits) {
        RangeDecoder in = new RangeDecoder(bits);
        int which = in.answer(DeltaStream.CHANCE_OF_PRIVATE) ? 1 : 0;
        if (which < nextStream) {
            throw Section.DELTAS.unexpected();
        }
        nextStream = which + 1;
        if (in.answer(DeltaStream.CHANCE_OF_FRESH)) {
            streams[which] = new DeltaStream();
        }
        List<Changes> all = new ArrayList<>();
        long component = -1;
        for (long step; (step = in.number(streams[which].odds, 0)) != 0; ) {
            component += step;
            if (component >= components.size()) {
                throw BitReader.malformed("there is no component number " + component);
            }
            all.add(readChanges(in, streams[which], (int) component));
        }
        in.finish();
        for (Changes changes : all) {
            for (int row = 0; row < changes.ids.length; row++) {
                view.change(changes.ids[row], changes.component, changes.residuals, row * changes.leaves, bits);
            }
        }
    }

    private Changes readChanges(RangeDecoder in, DeltaStream stream, int component) {
        int leaves = components.get(component).leaves().size();
        if (leaves == 0) {
            throw BitReader.malformed(
                    "a delta changes a " + components.get(component).name() + ", which has no fields");
        }
        Track track = stream.track(component, leaves);
        long[] ids = in.answer(track.odds, Track.SAME) ? track.ids : readEntities(in, track);
        // This comes before anything is allocated for them, which is then no more than their baselines take.
        for (long id : ids) {
            if (!view.has(id, component)) {
                throw BitReader.malformed(
                        "a delta changes a " + components.get(component).name() + " that is not there");
            }
        }
        byte[] pasts = track.moveOnTo(ids);
        long[] residuals = new long[pasts.length];
        for (int first = 0; first < pasts.length; first += leaves) {
            readRow(in, track.odds, leaves, residuals, pasts, first);
        }
        return new Changes(component, leaves, ids, residuals);
    }

    private long[] readEntities(RangeDecoder in, Track track) {
        long[] ids = new long[track.ids.length];
        int count = 0;
        for (long id : track.ids) {
            if (in.answer(track.odds, Track.AGAIN)) {
                ids[count++] = id;
            }
        }
        long newcomers = in.number(track.odds, Track.NEWCOMERS);
        if (newcomers > view.size()) {
            throw pastTheView();
        }
        ids = Arrays.copyOf(ids, count + (int) newcomers);
        for (long place = 0; count < ids.length; place++) {
            place += in.number(track.odds, Track.GAP);
            if (place >= view.size()) {
                throw pastTheView();
            }
            ids[count] = view.idAt((int) place);
            if (Arrays.binarySearch(track.ids, ids[count++]) >= 0) {
                throw BitReader.malformed("a delta names as new an entity that changed last time");
            }
        }
        Arrays.sort(ids);
        return ids;
    }

    private static Disconnected pastTheView() {
        return BitReader.malformed("a delta is for a place past the end of the view");
    }

    private static void readRow(RangeDecoder in, short[] odds, int leaves, long[] residuals, byte[] pasts, int first) {
        boolean jolted = false;
        for (int leaf = 0; leaf < leaves; leaf++) {
            int past = pasts[first + leaf];
            int context = Track.context(leaf, past, jolted);
            int kind = Track.ZERO;
            if (in.answer(odds, context + Track.NOT_ZERO)) {
                int ifNegative = ~in.answerAsMask(odds, context + Track.NEGATIVE);
                long size = 1;
                kind = Track.ONE - ifNegative;
                if (in.answer(odds, context + Track.PAST_ONE - ifNegative)) {
                    size = 2 + in.number(odds, Track.excess(leaf));
                    if (size > Protocol.MAX_SAFE_INTEGER) {
                        throw BitReader.malformed("a residual is beyond 2^53");
                    }
                    jolted |= Track.jolts(size);
                    kind = Track.MORE;
                }
                residuals[first + leaf] = (size ^ ifNegative) - ifNegative;
            }
            pasts[first + leaf] = Track.remember(past, kind);
        }
    }
}
