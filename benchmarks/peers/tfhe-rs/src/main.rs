//! Each line of standard input names an operation and a count. The operation runs that many times, with the default
//! parameters of TFHE-rs and on one thread, and the processor time of each run is printed on one line, in nanoseconds.
//! The caller times its own operations between two requests.

use cpu_time::ProcessTime;
use std::io::stdin;
use tfhe::boolean::prelude::{gen_keys, BinaryBooleanGates};
use tfhe::prelude::*;
use tfhe::{generate_keys, set_server_key, ConfigBuilder, FheUint32};

/// The result, and the nanoseconds that it took.
fn timed<T>(operation: impl FnOnce() -> T) -> (T, u128) {
    let start = ProcessTime::now();
    let result = operation();
    (result, start.elapsed().as_nanos())
}

fn main() {
    // The integers would otherwise spread their work over every core.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().expect("no pool exists yet");

    let (bit_client, bit_server) = gen_keys();
    let (mut x, mut y) = (true, false);
    let (mut left, mut right) = (bit_client.encrypt(x), bit_client.encrypt(y));

    let (client, server) = generate_keys(ConfigBuilder::default());
    set_server_key(server);
    let (a, b) = (3_123_456_789u32, 987_654_321u32);
    let (first, second) = (FheUint32::encrypt(a, &client), FheUint32::encrypt(b, &client));
    let number = |(result, time): (FheUint32, u128), expected: u32| {
        let found: u32 = result.decrypt(&client);
        assert_eq!(found, expected, "an operation gave the wrong number");
        time
    };
    let bit = |(result, time): (tfhe::FheBool, u128), expected: bool| {
        assert_eq!(result.decrypt(&client), expected, "a comparison gave the wrong bit");
        time
    };

    for line in stdin().lines() {
        let line = line.expect("input is text");
        let (operation, count) = line.split_once(' ').expect("each line is an operation and a count");
        let times: Vec<String> = (0..count.parse().expect("the count is a number"))
            .map(|_: usize| match operation {
                "NAND" => {
                    let (result, time) = timed(|| bit_server.nand(&left, &right));
                    left = std::mem::replace(&mut right, result);
                    (x, y) = (y, !(x && y));
                    assert_eq!(bit_client.decrypt(&right), y, "a gate gave the wrong bit");
                    time
                }
                "SUM" => number(timed(|| &first + &second), a.wrapping_add(b)),
                "PRODUCT" => number(timed(|| &first * &second), a.wrapping_mul(b)),
                "LESS_THAN" => bit(timed(|| first.lt(&second)), a < b),
                "EQUALITY" => bit(timed(|| first.eq(&second)), a == b),
                _ => panic!("no operation is named {operation}"),
            })
            .map(|time| time.to_string())
            .collect();
        println!("{}", times.join(" "));
    }
}
