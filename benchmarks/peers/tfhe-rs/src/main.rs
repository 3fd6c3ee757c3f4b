//! For each count on standard input, runs a chain of that many NAND gates with the default parameters of TFHE-rs,
//! and prints the nanoseconds of each gate on one line. The caller times its own gates between two requests.

use std::io::stdin;
use std::time::Instant;
use tfhe::boolean::prelude::*;

fn main() {
    let (client, server) = gen_keys();
    let (mut x, mut y) = (true, false);
    let (mut left, mut right) = (client.encrypt(x), client.encrypt(y));
    for line in stdin().lines() {
        let count: usize = line.expect("input is text").trim().parse().expect("each line is a count of gates");
        let mut times = Vec::with_capacity(count);
        for _ in 0..count {
            let start = Instant::now();
            let result = server.nand(&left, &right);
            times.push(start.elapsed().as_nanos().to_string());
            (left, right, x, y) = (right, result, y, !(x && y));
            assert_eq!(client.decrypt(&right), y, "a gate gave the wrong bit");
        }
        println!("{}", times.join(" "));
    }
}
