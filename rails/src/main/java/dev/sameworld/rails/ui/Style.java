package dev.sameworld.rails.ui;

/** A size, weight and colour of text. */
public enum Style {
    TITLE(44, true, 0xffffffff),
    HEADING(15, true, 0xffffffff),
    LABEL(13, true, 0xffffffff),
    BODY(13, false, 0xe3e8efff),
    QUIET(13, false, 0x9aa6b8ff),
    KEY(11, true, 0x9aa6b8ff),
    COUNT(13, true, 0xffd479ff),
    GOOD(13, true, 0x6ee7a0ff),
    BAD(13, false, 0xffababff);

    final int size;
    final boolean bold;
    final int colour;

    Style(int size, boolean bold, int colour) {
        this.size = size;
        this.bold = bold;
        this.colour = colour;
    }
}
