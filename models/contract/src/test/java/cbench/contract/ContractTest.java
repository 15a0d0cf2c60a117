package cbench.contract;

import org.junit.jupiter.api.Tag;

/** Runs the contract on every built-in model. */
@Tag("process")
final class ContractTest extends Contract {}
