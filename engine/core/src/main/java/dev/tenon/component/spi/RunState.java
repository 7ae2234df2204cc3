package dev.tenon.component.spi;

/** An object shared within a run that keeps something for the next run. */
public interface RunState {
    /** Called once every phase has committed, and never in a preview. */
    void save();
}
