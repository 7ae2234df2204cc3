function transform() {
    $out[0].order = $in[0].order;
    $out[0].customer = $in[0].customer.trim().toUpperCase();
    $out[0].amount = $in[0].amount;
    return ALL;
}
