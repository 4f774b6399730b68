package dev.sameworld.testkit;

import dev.sameworld.Recording;
import dev.sameworld.internal.recording.Cursor;
import dev.sameworld.internal.recording.Frame;
import dev.sameworld.internal.recording.RecordingFile;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** A recording in memory. */
final class Tape extends ByteArrayOutputStream {
    private final TestRoom room;
    private final Recording recording;

    /** Returns once the first tick is recorded. */
    Tape(TestRoom room) {
        this.room = room;
        this.recording = room.handle().record(this);
        room.tick(1);
    }

    /** Records one more tick. */
    RecordingFile stop() {
        room.advanceUntil(recording.stop()::isDone);
        recording.ended().join();
        return open(toByteArray());
    }

    static RecordingFile open(byte[] bytes) {
        return new RecordingFile(RecordingFile.Source.of(bytes));
    }

    static List<Frame> frames(RecordingFile file) {
        List<Frame> frames = new ArrayList<>();
        for (Cursor cursor = file.seek(file.firstTick()); cursor.nextTick() != Cursor.NEVER; ) {
            frames.add(cursor.advance());
        }
        return frames;
    }
}
