package dev.tenon.jet;

import com.hazelcast.client.HazelcastClient;
import com.hazelcast.cluster.Address;
import com.hazelcast.config.Config;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import dev.tenon.data.TenonException;
import dev.tenon.runtime.RunOptions;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/** A member in this process. It has Tenon's classes, so a job needs no upload of code. */
public final class ClusterMember implements AutoCloseable {
    private final HazelcastInstance instance;
    private final MemberRuns runs;

    private ClusterMember(Config config, RunOptions limits) {
        this.runs = new MemberRuns(limits);
        config.getUserContext().put(MemberRuns.class.getName(), runs);
        this.instance = Hazelcast.newHazelcastInstance(config);
    }

    /**
     * Starts a member, and returns once it has joined.
     *
     * @param limits the threads and memory of each run here, and whether runs may start programs
     */
    public static ClusterMember start(Endpoint own, List<Endpoint> peers, RunOptions limits) {
        try {
            InetAddress address = InetAddress.getByName(own.host());
            if (address.isAnyLocalAddress()) {
                throw new TenonException("a member listens on one address, which the others must be able to reach; "
                        + own.host() + " is none");
            }
            return new ClusterMember(
                    HazelcastConfigs.member(new Endpoint(address.getHostAddress(), own.port()), peers), limits);
        } catch (UnknownHostException | RuntimeException e) {
            throw new TenonException("cannot start a member on " + own + ": " + e.getMessage(), e);
        }
    }

    static ClusterMember startPrivate(RunOptions limits) {
        return new ClusterMember(HazelcastConfigs.privateMember(), limits);
    }

    /** A client of the cluster that this member belongs to. */
    static HazelcastInstance connect(Endpoint member) {
        try {
            return HazelcastClient.newHazelcastClient(HazelcastConfigs.client(member));
        } catch (RuntimeException e) {
            throw new TenonException(
                    "cannot reach a Tenon cluster at " + member + "; start one there with: tenon member", e);
        }
    }

    public Endpoint address() {
        Address address = instance.getCluster().getLocalMember().getAddress();
        return new Endpoint(address.getHost(), address.getPort());
    }

    /** The number of members in its cluster. */
    public int clusterSize() {
        return instance.getLifecycleService().isRunning()
                ? instance.getCluster().getMembers().size()
                : 0;
    }

    HazelcastInstance instance() {
        return instance;
    }

    /** Leaves the cluster. Runs that are under way fail, and leave no output. */
    @Override
    public void close() {
        runs.close();
        if (clusterSize() > 1) {
            instance.shutdown();
        } else {
            instance.getLifecycleService().terminate();
        }
    }
}
