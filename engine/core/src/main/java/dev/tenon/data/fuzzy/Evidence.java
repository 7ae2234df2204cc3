package dev.tenon.data.fuzzy;

/**
 * What speaks for and against one pair. Each figure is from 0 to 1.
 *
 * @param likeness how much of the two keys agrees, with rare words and runs of letters counting most
 * @param exchanged how much each key has that the other lacks. Words that only one side adds are not in it
 * @param numbers how far the keys have different numbers
 */
record Evidence(float likeness, float exchanged, float numbers, float[] more) {
    /** Ranks the candidates of one master. */
    float score() {
        return likeness - 0.25f * exchanged - 0.25f * numbers;
    }
}
