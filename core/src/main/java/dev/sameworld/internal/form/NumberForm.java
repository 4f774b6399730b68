package dev.sameworld.internal.form;

/** Blends and shifts a number with no box. Each result is rounded as the number's own class would round it. */
interface NumberForm extends Form {
    default double blendNumber(double from, double to, double fraction) {
        return from;
    }

    default double shiftNumber(double value, double from, double to, double fraction) {
        return value;
    }
}
