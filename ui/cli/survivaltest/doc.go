// Package survivaltest has only tests. They build askback and put it through what
// a program meets on other people's machines: kills, crowds, full disks, damaged
// stores and files that are not what they seem.
//
// They are short by default. Two variables change that:
//
//	ASKBACK_TEST_LONG=1        many more kills and kinds of damage
//	ASKBACK_TEST_BINARY=PATH   test this program, and build none
package survivaltest
