package dev.tenon.designer.canvas;

/**
 * How much of the nodes is drawn at some zoom.
 *
 * @param enlargement by how much names and counts are drawn larger than the rest, so that they stay legible
 */
record Detail(Level level, double enlargement) {
    static final Detail FULL = new Detail(Level.FULL, 1);

    /** The least zoom at which names and counts have their legible size. */
    static final double LEGIBLE = 0.28;

    /** Names and counts are shown at no less than this share of their size. */
    private static final double LEAST_TEXT = 0.82;

    enum Level {
        /** The name, the summary and the labels of the ports. */
        FULL,
        /** The name is larger, in place of the summary. */
        NAME_INSIDE,
        /** The icon fills the node, and the name stands below it, where it can also use the gaps on either side. */
        NAME_BELOW,
        /** Names would cover one another. */
        ICON_ONLY
    }

    static Detail at(double zoom) {
        if (zoom >= LEAST_TEXT) {
            return FULL;
        }
        Level level = zoom >= 0.58 ? Level.NAME_INSIDE : zoom >= 0.18 ? Level.NAME_BELOW : Level.ICON_ONLY;
        // In steps, so that not every turn of the wheel lays out every name again.
        return new Detail(level, Math.ceil(16 * LEAST_TEXT / Math.max(zoom, LEGIBLE)) / 16);
    }

    boolean isFar() {
        return level == Level.NAME_BELOW || level == Level.ICON_ONLY;
    }
}
