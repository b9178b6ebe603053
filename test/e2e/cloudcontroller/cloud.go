package main

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	cloudprovider "k8s.io/cloud-provider"
)

// A cloud is a ConfigMap that has an address for each machine and each Service, by its name.
type cloud struct {
	configMaps corev1client.ConfigMapInterface
	name       string
}

func (c *cloud) addressOf(ctx context.Context, name string) (string, error) {
	addresses, err := c.configMaps.Get(ctx, c.name, metav1.GetOptions{})
	if err != nil {
		return "", err
	}
	if addresses.Data[name] == "" {
		return "", fmt.Errorf("the cloud has no address for %s", name)
	}
	return addresses.Data[name], nil
}

func (c *cloud) Initialize(cloudprovider.ControllerClientBuilder, <-chan struct{}) {}

func (c *cloud) ProviderName() string                             { return "e2e" }
func (c *cloud) HasClusterID() bool                               { return true }
func (c *cloud) InstancesV2() (cloudprovider.InstancesV2, bool)   { return c, true }
func (c *cloud) LoadBalancer() (cloudprovider.LoadBalancer, bool) { return c, true }
func (c *cloud) Instances() (cloudprovider.Instances, bool)       { return nil, false }
func (c *cloud) Zones() (cloudprovider.Zones, bool)               { return nil, false }
func (c *cloud) Clusters() (cloudprovider.Clusters, bool)         { return nil, false }
func (c *cloud) Routes() (cloudprovider.Routes, bool)             { return nil, false }

func (c *cloud) InstanceExists(context.Context, *corev1.Node) (bool, error)   { return true, nil }
func (c *cloud) InstanceShutdown(context.Context, *corev1.Node) (bool, error) { return false, nil }

func (c *cloud) InstanceMetadata(ctx context.Context, node *corev1.Node) (*cloudprovider.InstanceMetadata, error) {
	address, err := c.addressOf(ctx, node.Name)
	if err != nil {
		return nil, err
	}
	return &cloudprovider.InstanceMetadata{
		ProviderID:    c.ProviderName() + "://" + node.Name,
		NodeAddresses: []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: address}, {Type: corev1.NodeHostName, Address: node.Name}},
	}, nil
}

func (c *cloud) GetLoadBalancerName(_ context.Context, _ string, service *corev1.Service) string {
	return service.Name
}

func (c *cloud) GetLoadBalancer(_ context.Context, _ string, service *corev1.Service) (*corev1.LoadBalancerStatus, bool, error) {
	return &service.Status.LoadBalancer, len(service.Status.LoadBalancer.Ingress) > 0, nil
}

func (c *cloud) EnsureLoadBalancer(ctx context.Context, _ string, service *corev1.Service, _ []*corev1.Node) (*corev1.LoadBalancerStatus, error) {
	address, err := c.addressOf(ctx, service.Name)
	if err != nil {
		return nil, err
	}
	return &corev1.LoadBalancerStatus{Ingress: []corev1.LoadBalancerIngress{{IP: address}}}, nil
}

func (c *cloud) UpdateLoadBalancer(context.Context, string, *corev1.Service, []*corev1.Node) error {
	return nil
}

func (c *cloud) EnsureLoadBalancerDeleted(context.Context, string, *corev1.Service) error { return nil }
