package dev.tenon.data.fuzzy;

/** The memory and the time that building an index may take. Each method throws to end the work. */
public interface Room {
    /** For an index whose size is bounded in another way. */
    Room UNLIMITED = new Room() {
        @Override
        public void claim(long bytes) {}

        @Override
        public void release(long bytes) {}

        @Override
        public void checkCancelled() {}
    };

    /** Called before this many bytes are taken. */
    void claim(long bytes);

    void release(long bytes);

    void checkCancelled();
}
