"""Register vectors. Each family has builders that take plain descriptions, and factories that bind them to C++."""
