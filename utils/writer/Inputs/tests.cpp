// Runs GoogleTest, with one test that fails on purpose.
#include <gtest/gtest.h>
#include <map>

TEST(Strait, Passes) { EXPECT_THROW(std::vector<int>().at(1), std::exception); }

TEST(Strait, Fails) {
  std::map<int, double> Map = {{1, 0.5}, {2, 1e-9}};
  EXPECT_EQ(Map, decltype(Map)());
  throw std::runtime_error("thrown");
}

int main(int argc, char **argv) {
  GTEST_FLAG_SET(print_time, false);
  testing::InitGoogleTest(&argc, argv);
  return !RUN_ALL_TESTS();
}
