// bool is built in.
