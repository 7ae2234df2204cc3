package dev.tenon.data.text;

/** Tells a parser how its column is spelled. Finding out may take a look ahead, so it is put off until a value needs it. */
public interface NotationSource {
    /** What is known so far. */
    Notation known();

    /** The notation in which to read this value, which has a point or a comma, or a day and a month in digits. */
    Notation settle(String value);
}
