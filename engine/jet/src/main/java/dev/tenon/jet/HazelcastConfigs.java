package dev.tenon.jet;

import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.client.config.ClientConnectionStrategyConfig;
import com.hazelcast.client.config.RoutingMode;
import com.hazelcast.config.Config;
import com.hazelcast.config.JavaSerializationFilterConfig;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.config.NetworkConfig;
import com.hazelcast.config.SerializationConfig;
import java.util.List;
import java.util.UUID;

/**
 * Every member and client configuration is made here. Hazelcast's defaults phone home, probe cloud metadata addresses,
 * use multicast and listen everywhere; these contact and listen on only the addresses that they are given.
 */
final class HazelcastConfigs {
    /** The cluster's name unless the system property {@code tenon.cluster.name} gives another. */
    private static final String DEFAULT_NAME = "tenon";

    private static final int CONNECT_MILLIS = 10_000;
    private static final String SILENCE_SECONDS = "20";

    private HazelcastConfigs() {}

    /** A member for one run. It has a name of its own, so nothing joins it by chance. */
    static Config privateMember() {
        return member(new Endpoint(Endpoint.LOOPBACK, 0), List.of())
                .setClusterName(DEFAULT_NAME + "-" + UUID.randomUUID());
    }

    /**
     * @param own the address to listen on, in numbers; port 0 takes any that is free
     * @param peers members to join; with none it joins nobody, but others can join it
     */
    static Config member(Endpoint own, List<Endpoint> peers) {
        Config config = new Config().setClusterName(clusterName());
        for (String property : List.of(
                "phone.home.enabled",
                "socket.bind.any",
                "socket.server.bind.any",
                "socket.client.bind.any",
                "discovery.enabled",
                "shutdownhook.enabled")) {
            config.setProperty("hazelcast." + property, "false");
        }
        config.setProperty("hazelcast.logging.type", logging());
        config.setProperty("hazelcast.local.localAddress", own.host());
        config.setProperty("hazelcast.wait.seconds.before.join", "0");
        config.setProperty("hazelcast.max.no.heartbeat.seconds", SILENCE_SECONDS);
        NetworkConfig network = config.getNetworkConfig().setPort(own.port()).setPortAutoIncrement(false);
        network.getInterfaces().setEnabled(true).addInterface(own.host());
        JoinConfig join = network.getJoin();
        join.getAutoDetectionConfig().setEnabled(false);
        join.getMulticastConfig().setEnabled(false);
        if (own.port() != 0 || !peers.isEmpty()) {
            join.getTcpIpConfig()
                    .setEnabled(true)
                    .setMembers((peers.isEmpty() ? List.of(own) : peers)
                            .stream().map(Endpoint::toString).toList());
        }
        config.getJetConfig().setEnabled(true).setResourceUploadEnabled(false);
        filter(config.getSerializationConfig());
        return config;
    }

    static ClientConfig client(Endpoint member) {
        ClientConfig config = new ClientConfig().setClusterName(clusterName());
        config.setProperty("hazelcast.discovery.enabled", "false");
        config.setProperty("hazelcast.logging.type", logging());
        config.setProperty("hazelcast.client.heartbeat.timeout", SILENCE_SECONDS + "000");
        config.getNetworkConfig()
                .addAddress(member.toString())
                .getAutoDetectionConfig()
                .setEnabled(false);
        config.getNetworkConfig().getClusterRoutingConfig().setRoutingMode(RoutingMode.SINGLE_MEMBER);
        // Reconnecting would dial the addresses that the cluster advertises, which the user has not named.
        config.getConnectionStrategyConfig()
                .setReconnectMode(ClientConnectionStrategyConfig.ReconnectMode.OFF)
                .getConnectionRetryConfig()
                .setClusterConnectTimeoutMillis(CONNECT_MILLIS);
        filter(config.getSerializationConfig());
        return config;
    }

    /** Java serialization may make only the classes of the JDK, Hazelcast and Tenon's cluster module. */
    private static void filter(SerializationConfig serialization) {
        JavaSerializationFilterConfig filter = new JavaSerializationFilterConfig();
        filter.getWhitelist().addPrefixes("dev.tenon.");
        serialization.setJavaSerializationFilterConfig(filter);
    }

    private static String clusterName() {
        return System.getProperty("tenon.cluster.name", DEFAULT_NAME);
    }

    private static String logging() {
        return System.getProperty("hazelcast.logging.type", "none");
    }
}
