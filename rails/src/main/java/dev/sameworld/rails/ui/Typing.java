package dev.sameworld.rails.ui;

import java.util.function.Consumer;

/** The text field that has the keyboard. */
final class Typing {
    final Object field;
    String text;

    private final int longest;
    private final Consumer<String> done;

    Typing(Object field, String text, int longest, Consumer<String> done) {
        this.field = field;
        this.text = text;
        this.longest = longest;
        this.done = done;
    }

    void type(String typed) {
        typed.codePoints().forEach(character -> {
            if (character == '\b' && !text.isEmpty()) {
                text = text.substring(0, text.offsetByCodePoints(text.length(), -1));
            } else if (!Character.isISOControl(character) && text.length() < longest) {
                text += Character.toString(character);
            }
        });
    }

    void finish() {
        done.accept(text.strip());
    }
}
