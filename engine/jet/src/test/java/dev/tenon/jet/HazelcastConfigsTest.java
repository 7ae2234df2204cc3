package dev.tenon.jet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.client.config.ClientConfig;
import com.hazelcast.client.config.RoutingMode;
import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Looks at configurations only; nothing starts here. The tests that start members call these checks first. */
class HazelcastConfigsTest {
    static void assertStaysOnLoopback(Config config) {
        for (String property : List.of(
                "phone.home.enabled",
                "socket.bind.any",
                "socket.server.bind.any",
                "socket.client.bind.any",
                "discovery.enabled")) {
            assertThat(config.getProperty("hazelcast." + property)).as(property).isEqualTo("false");
        }
        assertThat(config.getNetworkConfig().getInterfaces().isEnabled()).isTrue();
        assertThat(config.getNetworkConfig().getInterfaces().getInterfaces()).containsExactly("127.0.0.1");
        JoinConfig join = config.getNetworkConfig().getJoin();
        assertThat(List.of(
                        join.getAutoDetectionConfig().isEnabled(),
                        join.isAutoDetectionEnabled(),
                        join.getMulticastConfig().isEnabled(),
                        join.getAwsConfig().isEnabled(),
                        join.getGcpConfig().isEnabled(),
                        join.getAzureConfig().isEnabled(),
                        join.getKubernetesConfig().isEnabled(),
                        join.getEurekaConfig().isEnabled()))
                .containsOnly(false);
        assertThat(join.getTcpIpConfig().getMembers()).allMatch(member -> member.startsWith("127.0.0.1:"));
        assertThat(config.getJetConfig().isResourceUploadEnabled()).isFalse();
    }

    @Test
    void membersContactOnlyWhatTheyAreGiven() {
        Endpoint first = Endpoint.parse("127.0.0.1");
        assertStaysOnLoopback(HazelcastConfigs.privateMember());
        assertStaysOnLoopback(HazelcastConfigs.member(first, List.of()));
        assertStaysOnLoopback(HazelcastConfigs.member(Endpoint.parse("127.0.0.1:5702"), List.of(first)));
    }

    @Test
    void aClientDialsOneAddressAndGivesUp() {
        ClientConfig config = HazelcastConfigs.client(Endpoint.parse("127.0.0.1:5999"));
        assertThat(config.getNetworkConfig().getAddresses()).containsExactly("127.0.0.1:5999");
        assertThat(config.getNetworkConfig().getAutoDetectionConfig().isEnabled())
                .isFalse();
        assertThat(config.getNetworkConfig().getCloudConfig().isEnabled()).isFalse();
        assertThat(config.getProperty("hazelcast.discovery.enabled")).isEqualTo("false");
        assertThat(config.getNetworkConfig().getClusterRoutingConfig().getRoutingMode())
                .isEqualTo(RoutingMode.SINGLE_MEMBER);
        assertThat(config.getConnectionStrategyConfig()
                        .getConnectionRetryConfig()
                        .getClusterConnectTimeoutMillis())
                .isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ":5701", "host:port", "a b:1", "127.0.0.1:70000", "10.0.0.*"})
    void anAddressMustNameOneHost(String text) {
        assertThatThrownBy(() -> Endpoint.parse(text)).hasMessageContaining("is not an address");
    }
}
