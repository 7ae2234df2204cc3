package dev.tenon.data.fuzzy;

/**
 * What speaks for and against one pair.
 *
 * @param likeness from 0 to 1: how much of the two keys agrees, with rare words and runs of letters counting most
 * @param exchanged from 0 to 1: how much each key has that the other lacks. Words that only one side adds are not in it
 * @param numbers from 0 to 1: the share of the fields in which the keys have different numbers
 * @param agreed the summed {@link Rarity} of the words that agree. Two keys can be much alike and still say little
 * @param byChance how many keys of a lookup this large would have the words that agree by mere coincidence
 */
record Evidence(float likeness, float exchanged, float numbers, float agreed, float byChance) {
    /** Ranks the candidates of one master. */
    float score() {
        return likeness - exchanged / 2 - numbers / 4;
    }
}
