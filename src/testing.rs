pub const PIECES: [&str; 8] = ["knight", "king", "wazir", "camel", "ferz", "zebra", "knight+wazir", "0,2"];
