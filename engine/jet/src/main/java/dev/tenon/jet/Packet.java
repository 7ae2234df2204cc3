package dev.tenon.jet;

import static java.util.Objects.requireNonNull;

import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import dev.tenon.data.Batch;
import dev.tenon.data.spill.BatchCodec;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A batch on its way to the member that owns a partition. It becomes bytes only if it leaves the machine. */
final class Packet implements DataSerializable {
    private int partition;
    private Batch batch;

    /** For Hazelcast, which then calls {@link #readData}. */
    Packet() {
        this(0, new Batch(0));
    }

    Packet(int partition, Batch batch) {
        this.partition = partition;
        this.batch = batch;
    }

    int partition() {
        return partition;
    }

    Batch batch() {
        return batch;
    }

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
        out.writeInt(partition);
        out.writeByteArray(BatchCodec.toBytes(batch));
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
        partition = in.readInt();
        batch = BatchCodec.decode(ByteBuffer.wrap(requireNonNull(in.readByteArray())));
    }
}
